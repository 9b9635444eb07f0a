<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="gears" tilewidth="16" tileheight="16" tilecount="576" columns="24">
 <image source="gears.png" width="384" height="384"/>
 <tile id="49">
  <animation>
   <frame tileid="49" duration="160"/>
   <frame tileid="55" duration="160"/>
   <frame tileid="61" duration="160"/>
   <frame tileid="67" duration="160"/>
  </animation>
 </tile>
 <tile id="50">
  <animation>
   <frame tileid="50" duration="160"/>
   <frame tileid="56" duration="160"/>
   <frame tileid="62" duration="160"/>
   <frame tileid="68" duration="160"/>
  </animation>
 </tile>
 <tile id="51">
  <animation>
   <frame tileid="51" duration="160"/>
   <frame tileid="57" duration="160"/>
   <frame tileid="63" duration="160"/>
   <frame tileid="69" duration="160"/>
  </animation>
 </tile>
 <tile id="52">
  <animation>
   <frame tileid="52" duration="160"/>
   <frame tileid="58" duration="160"/>
   <frame tileid="64" duration="160"/>
   <frame tileid="70" duration="160"/>
  </animation>
 </tile>
 <tile id="73">
  <animation>
   <frame tileid="73" duration="160"/>
   <frame tileid="79" duration="160"/>
   <frame tileid="85" duration="160"/>
   <frame tileid="91" duration="160"/>
  </animation>
 </tile>
 <tile id="76">
  <animation>
   <frame tileid="76" duration="160"/>
   <frame tileid="82" duration="160"/>
   <frame tileid="88" duration="160"/>
   <frame tileid="94" duration="160"/>
  </animation>
 </tile>
 <tile id="97">
  <animation>
   <frame tileid="97" duration="160"/>
   <frame tileid="103" duration="160"/>
   <frame tileid="109" duration="160"/>
   <frame tileid="115" duration="160"/>
  </animation>
 </tile>
 <tile id="98">
  <animation>
   <frame tileid="98" duration="160"/>
   <frame tileid="104" duration="160"/>
   <frame tileid="110" duration="160"/>
   <frame tileid="116" duration="160"/>
  </animation>
 </tile>
 <tile id="99">
  <animation>
   <frame tileid="99" duration="160"/>
   <frame tileid="105" duration="160"/>
   <frame tileid="111" duration="160"/>
   <frame tileid="117" duration="160"/>
  </animation>
 </tile>
 <tile id="100">
  <animation>
   <frame tileid="100" duration="160"/>
   <frame tileid="106" duration="160"/>
   <frame tileid="112" duration="160"/>
   <frame tileid="118" duration="160"/>
  </animation>
 </tile>
 <tile id="144">
  <animation>
   <frame tileid="144" duration="130"/>
   <frame tileid="150" duration="130"/>
   <frame tileid="156" duration="130"/>
   <frame tileid="162" duration="130"/>
   <frame tileid="288" duration="130"/>
   <frame tileid="294" duration="130"/>
   <frame tileid="300" duration="130"/>
   <frame tileid="306" duration="130"/>
  </animation>
 </tile>
 <tile id="145">
  <animation>
   <frame tileid="145" duration="130"/>
   <frame tileid="151" duration="130"/>
   <frame tileid="157" duration="130"/>
   <frame tileid="163" duration="130"/>
   <frame tileid="289" duration="130"/>
   <frame tileid="295" duration="130"/>
   <frame tileid="301" duration="130"/>
   <frame tileid="307" duration="130"/>
  </animation>
 </tile>
 <tile id="146">
  <animation>
   <frame tileid="146" duration="130"/>
   <frame tileid="152" duration="130"/>
   <frame tileid="158" duration="130"/>
   <frame tileid="164" duration="130"/>
   <frame tileid="290" duration="130"/>
   <frame tileid="296" duration="130"/>
   <frame tileid="302" duration="130"/>
   <frame tileid="308" duration="130"/>
  </animation>
 </tile>
 <tile id="147">
  <animation>
   <frame tileid="147" duration="130"/>
   <frame tileid="153" duration="130"/>
   <frame tileid="159" duration="130"/>
   <frame tileid="165" duration="130"/>
   <frame tileid="291" duration="130"/>
   <frame tileid="297" duration="130"/>
   <frame tileid="303" duration="130"/>
   <frame tileid="309" duration="130"/>
  </animation>
 </tile>
 <tile id="148">
  <animation>
   <frame tileid="148" duration="130"/>
   <frame tileid="154" duration="130"/>
   <frame tileid="160" duration="130"/>
   <frame tileid="166" duration="130"/>
   <frame tileid="292" duration="130"/>
   <frame tileid="298" duration="130"/>
   <frame tileid="304" duration="130"/>
   <frame tileid="310" duration="130"/>
  </animation>
 </tile>
 <tile id="149">
  <animation>
   <frame tileid="149" duration="130"/>
   <frame tileid="155" duration="130"/>
   <frame tileid="161" duration="130"/>
   <frame tileid="167" duration="130"/>
   <frame tileid="293" duration="130"/>
   <frame tileid="299" duration="130"/>
   <frame tileid="305" duration="130"/>
   <frame tileid="311" duration="130"/>
  </animation>
 </tile>
 <tile id="168">
  <animation>
   <frame tileid="168" duration="130"/>
   <frame tileid="174" duration="130"/>
   <frame tileid="180" duration="130"/>
   <frame tileid="186" duration="130"/>
   <frame tileid="312" duration="130"/>
   <frame tileid="318" duration="130"/>
   <frame tileid="324" duration="130"/>
   <frame tileid="330" duration="130"/>
  </animation>
 </tile>
 <tile id="169">
  <animation>
   <frame tileid="169" duration="130"/>
   <frame tileid="175" duration="130"/>
   <frame tileid="181" duration="130"/>
   <frame tileid="187" duration="130"/>
   <frame tileid="313" duration="130"/>
   <frame tileid="319" duration="130"/>
   <frame tileid="325" duration="130"/>
   <frame tileid="331" duration="130"/>
  </animation>
 </tile>
 <tile id="170">
  <animation>
   <frame tileid="170" duration="130"/>
   <frame tileid="176" duration="130"/>
   <frame tileid="182" duration="130"/>
   <frame tileid="188" duration="130"/>
   <frame tileid="314" duration="130"/>
   <frame tileid="320" duration="130"/>
   <frame tileid="326" duration="130"/>
   <frame tileid="332" duration="130"/>
  </animation>
 </tile>
 <tile id="171">
  <animation>
   <frame tileid="171" duration="130"/>
   <frame tileid="177" duration="130"/>
   <frame tileid="183" duration="130"/>
   <frame tileid="189" duration="130"/>
   <frame tileid="315" duration="130"/>
   <frame tileid="321" duration="130"/>
   <frame tileid="327" duration="130"/>
   <frame tileid="333" duration="130"/>
  </animation>
 </tile>
 <tile id="172">
  <animation>
   <frame tileid="172" duration="130"/>
   <frame tileid="178" duration="130"/>
   <frame tileid="184" duration="130"/>
   <frame tileid="190" duration="130"/>
   <frame tileid="316" duration="130"/>
   <frame tileid="322" duration="130"/>
   <frame tileid="328" duration="130"/>
   <frame tileid="334" duration="130"/>
  </animation>
 </tile>
 <tile id="173">
  <animation>
   <frame tileid="173" duration="130"/>
   <frame tileid="179" duration="130"/>
   <frame tileid="185" duration="130"/>
   <frame tileid="191" duration="130"/>
   <frame tileid="317" duration="130"/>
   <frame tileid="323" duration="130"/>
   <frame tileid="329" duration="130"/>
   <frame tileid="335" duration="130"/>
  </animation>
 </tile>
 <tile id="192">
  <animation>
   <frame tileid="192" duration="130"/>
   <frame tileid="198" duration="130"/>
   <frame tileid="204" duration="130"/>
   <frame tileid="210" duration="130"/>
   <frame tileid="336" duration="130"/>
   <frame tileid="342" duration="130"/>
   <frame tileid="348" duration="130"/>
   <frame tileid="354" duration="130"/>
  </animation>
 </tile>
 <tile id="193">
  <animation>
   <frame tileid="193" duration="130"/>
   <frame tileid="199" duration="130"/>
   <frame tileid="205" duration="130"/>
   <frame tileid="211" duration="130"/>
   <frame tileid="337" duration="130"/>
   <frame tileid="343" duration="130"/>
   <frame tileid="349" duration="130"/>
   <frame tileid="355" duration="130"/>
  </animation>
 </tile>
 <tile id="194">
  <animation>
   <frame tileid="194" duration="130"/>
   <frame tileid="200" duration="130"/>
   <frame tileid="206" duration="130"/>
   <frame tileid="212" duration="130"/>
   <frame tileid="338" duration="130"/>
   <frame tileid="344" duration="130"/>
   <frame tileid="350" duration="130"/>
   <frame tileid="356" duration="130"/>
  </animation>
 </tile>
 <tile id="195">
  <animation>
   <frame tileid="195" duration="130"/>
   <frame tileid="201" duration="130"/>
   <frame tileid="207" duration="130"/>
   <frame tileid="213" duration="130"/>
   <frame tileid="339" duration="130"/>
   <frame tileid="345" duration="130"/>
   <frame tileid="351" duration="130"/>
   <frame tileid="357" duration="130"/>
  </animation>
 </tile>
 <tile id="196">
  <animation>
   <frame tileid="196" duration="130"/>
   <frame tileid="202" duration="130"/>
   <frame tileid="208" duration="130"/>
   <frame tileid="214" duration="130"/>
   <frame tileid="340" duration="130"/>
   <frame tileid="346" duration="130"/>
   <frame tileid="352" duration="130"/>
   <frame tileid="358" duration="130"/>
  </animation>
 </tile>
 <tile id="197">
  <animation>
   <frame tileid="197" duration="130"/>
   <frame tileid="203" duration="130"/>
   <frame tileid="209" duration="130"/>
   <frame tileid="215" duration="130"/>
   <frame tileid="341" duration="130"/>
   <frame tileid="347" duration="130"/>
   <frame tileid="353" duration="130"/>
   <frame tileid="359" duration="130"/>
  </animation>
 </tile>
 <tile id="216">
  <animation>
   <frame tileid="216" duration="130"/>
   <frame tileid="222" duration="130"/>
   <frame tileid="228" duration="130"/>
   <frame tileid="234" duration="130"/>
   <frame tileid="360" duration="130"/>
   <frame tileid="366" duration="130"/>
   <frame tileid="372" duration="130"/>
   <frame tileid="378" duration="130"/>
  </animation>
 </tile>
 <tile id="217">
  <animation>
   <frame tileid="217" duration="130"/>
   <frame tileid="223" duration="130"/>
   <frame tileid="229" duration="130"/>
   <frame tileid="235" duration="130"/>
   <frame tileid="361" duration="130"/>
   <frame tileid="367" duration="130"/>
   <frame tileid="373" duration="130"/>
   <frame tileid="379" duration="130"/>
  </animation>
 </tile>
 <tile id="218">
  <animation>
   <frame tileid="218" duration="130"/>
   <frame tileid="224" duration="130"/>
   <frame tileid="230" duration="130"/>
   <frame tileid="236" duration="130"/>
   <frame tileid="362" duration="130"/>
   <frame tileid="368" duration="130"/>
   <frame tileid="374" duration="130"/>
   <frame tileid="380" duration="130"/>
  </animation>
 </tile>
 <tile id="219">
  <animation>
   <frame tileid="219" duration="130"/>
   <frame tileid="225" duration="130"/>
   <frame tileid="231" duration="130"/>
   <frame tileid="237" duration="130"/>
   <frame tileid="363" duration="130"/>
   <frame tileid="369" duration="130"/>
   <frame tileid="375" duration="130"/>
   <frame tileid="381" duration="130"/>
  </animation>
 </tile>
 <tile id="220">
  <animation>
   <frame tileid="220" duration="130"/>
   <frame tileid="226" duration="130"/>
   <frame tileid="232" duration="130"/>
   <frame tileid="238" duration="130"/>
   <frame tileid="364" duration="130"/>
   <frame tileid="370" duration="130"/>
   <frame tileid="376" duration="130"/>
   <frame tileid="382" duration="130"/>
  </animation>
 </tile>
 <tile id="221">
  <animation>
   <frame tileid="221" duration="130"/>
   <frame tileid="227" duration="130"/>
   <frame tileid="233" duration="130"/>
   <frame tileid="239" duration="130"/>
   <frame tileid="365" duration="130"/>
   <frame tileid="371" duration="130"/>
   <frame tileid="377" duration="130"/>
   <frame tileid="383" duration="130"/>
  </animation>
 </tile>
 <tile id="240">
  <animation>
   <frame tileid="240" duration="130"/>
   <frame tileid="246" duration="130"/>
   <frame tileid="252" duration="130"/>
   <frame tileid="258" duration="130"/>
   <frame tileid="384" duration="130"/>
   <frame tileid="390" duration="130"/>
   <frame tileid="396" duration="130"/>
   <frame tileid="402" duration="130"/>
  </animation>
 </tile>
 <tile id="241">
  <animation>
   <frame tileid="241" duration="130"/>
   <frame tileid="247" duration="130"/>
   <frame tileid="253" duration="130"/>
   <frame tileid="259" duration="130"/>
   <frame tileid="385" duration="130"/>
   <frame tileid="391" duration="130"/>
   <frame tileid="397" duration="130"/>
   <frame tileid="403" duration="130"/>
  </animation>
 </tile>
 <tile id="242">
  <animation>
   <frame tileid="242" duration="130"/>
   <frame tileid="248" duration="130"/>
   <frame tileid="254" duration="130"/>
   <frame tileid="260" duration="130"/>
   <frame tileid="386" duration="130"/>
   <frame tileid="392" duration="130"/>
   <frame tileid="398" duration="130"/>
   <frame tileid="404" duration="130"/>
  </animation>
 </tile>
 <tile id="243">
  <animation>
   <frame tileid="243" duration="130"/>
   <frame tileid="249" duration="130"/>
   <frame tileid="255" duration="130"/>
   <frame tileid="261" duration="130"/>
   <frame tileid="387" duration="130"/>
   <frame tileid="393" duration="130"/>
   <frame tileid="399" duration="130"/>
   <frame tileid="405" duration="130"/>
  </animation>
 </tile>
 <tile id="244">
  <animation>
   <frame tileid="244" duration="130"/>
   <frame tileid="250" duration="130"/>
   <frame tileid="256" duration="130"/>
   <frame tileid="262" duration="130"/>
   <frame tileid="388" duration="130"/>
   <frame tileid="394" duration="130"/>
   <frame tileid="400" duration="130"/>
   <frame tileid="406" duration="130"/>
  </animation>
 </tile>
 <tile id="245">
  <animation>
   <frame tileid="245" duration="130"/>
   <frame tileid="251" duration="130"/>
   <frame tileid="257" duration="130"/>
   <frame tileid="263" duration="130"/>
   <frame tileid="389" duration="130"/>
   <frame tileid="395" duration="130"/>
   <frame tileid="401" duration="130"/>
   <frame tileid="407" duration="130"/>
  </animation>
 </tile>
 <tile id="264">
  <animation>
   <frame tileid="264" duration="130"/>
   <frame tileid="270" duration="130"/>
   <frame tileid="276" duration="130"/>
   <frame tileid="282" duration="130"/>
   <frame tileid="408" duration="130"/>
   <frame tileid="414" duration="130"/>
   <frame tileid="420" duration="130"/>
   <frame tileid="426" duration="130"/>
  </animation>
 </tile>
 <tile id="265">
  <animation>
   <frame tileid="265" duration="130"/>
   <frame tileid="271" duration="130"/>
   <frame tileid="277" duration="130"/>
   <frame tileid="283" duration="130"/>
   <frame tileid="409" duration="130"/>
   <frame tileid="415" duration="130"/>
   <frame tileid="421" duration="130"/>
   <frame tileid="427" duration="130"/>
  </animation>
 </tile>
 <tile id="266">
  <animation>
   <frame tileid="266" duration="130"/>
   <frame tileid="272" duration="130"/>
   <frame tileid="278" duration="130"/>
   <frame tileid="284" duration="130"/>
   <frame tileid="410" duration="130"/>
   <frame tileid="416" duration="130"/>
   <frame tileid="422" duration="130"/>
   <frame tileid="428" duration="130"/>
  </animation>
 </tile>
 <tile id="267">
  <animation>
   <frame tileid="267" duration="130"/>
   <frame tileid="273" duration="130"/>
   <frame tileid="279" duration="130"/>
   <frame tileid="285" duration="130"/>
   <frame tileid="411" duration="130"/>
   <frame tileid="417" duration="130"/>
   <frame tileid="423" duration="130"/>
   <frame tileid="429" duration="130"/>
  </animation>
 </tile>
 <tile id="268">
  <animation>
   <frame tileid="268" duration="130"/>
   <frame tileid="274" duration="130"/>
   <frame tileid="280" duration="130"/>
   <frame tileid="286" duration="130"/>
   <frame tileid="412" duration="130"/>
   <frame tileid="418" duration="130"/>
   <frame tileid="424" duration="130"/>
   <frame tileid="430" duration="130"/>
  </animation>
 </tile>
 <tile id="269">
  <animation>
   <frame tileid="269" duration="130"/>
   <frame tileid="275" duration="130"/>
   <frame tileid="281" duration="130"/>
   <frame tileid="287" duration="130"/>
   <frame tileid="413" duration="130"/>
   <frame tileid="419" duration="130"/>
   <frame tileid="425" duration="130"/>
   <frame tileid="431" duration="130"/>
  </animation>
 </tile>
 <tile id="432">
  <animation>
   <frame tileid="432" duration="130"/>
   <frame tileid="436" duration="130"/>
   <frame tileid="440" duration="130"/>
   <frame tileid="444" duration="130"/>
   <frame tileid="448" duration="130"/>
   <frame tileid="452" duration="130"/>
  </animation>
 </tile>
 <tile id="433">
  <animation>
   <frame tileid="433" duration="130"/>
   <frame tileid="437" duration="130"/>
   <frame tileid="441" duration="130"/>
   <frame tileid="445" duration="130"/>
   <frame tileid="449" duration="130"/>
   <frame tileid="453" duration="130"/>
  </animation>
 </tile>
 <tile id="434">
  <animation>
   <frame tileid="434" duration="130"/>
   <frame tileid="438" duration="130"/>
   <frame tileid="442" duration="130"/>
   <frame tileid="446" duration="130"/>
   <frame tileid="450" duration="130"/>
   <frame tileid="454" duration="130"/>
  </animation>
 </tile>
 <tile id="435">
  <animation>
   <frame tileid="435" duration="130"/>
   <frame tileid="439" duration="130"/>
   <frame tileid="443" duration="130"/>
   <frame tileid="447" duration="130"/>
   <frame tileid="451" duration="130"/>
   <frame tileid="455" duration="130"/>
  </animation>
 </tile>
 <tile id="456">
  <animation>
   <frame tileid="456" duration="130"/>
   <frame tileid="460" duration="130"/>
   <frame tileid="464" duration="130"/>
   <frame tileid="468" duration="130"/>
   <frame tileid="472" duration="130"/>
   <frame tileid="476" duration="130"/>
  </animation>
 </tile>
 <tile id="457">
  <animation>
   <frame tileid="457" duration="130"/>
   <frame tileid="461" duration="130"/>
   <frame tileid="465" duration="130"/>
   <frame tileid="469" duration="130"/>
   <frame tileid="473" duration="130"/>
   <frame tileid="477" duration="130"/>
  </animation>
 </tile>
 <tile id="458">
  <animation>
   <frame tileid="458" duration="130"/>
   <frame tileid="462" duration="130"/>
   <frame tileid="466" duration="130"/>
   <frame tileid="470" duration="130"/>
   <frame tileid="474" duration="130"/>
   <frame tileid="478" duration="130"/>
  </animation>
 </tile>
 <tile id="459">
  <animation>
   <frame tileid="459" duration="130"/>
   <frame tileid="463" duration="130"/>
   <frame tileid="467" duration="130"/>
   <frame tileid="471" duration="130"/>
   <frame tileid="475" duration="130"/>
   <frame tileid="479" duration="130"/>
  </animation>
 </tile>
 <tile id="480">
  <animation>
   <frame tileid="480" duration="130"/>
   <frame tileid="484" duration="130"/>
   <frame tileid="488" duration="130"/>
   <frame tileid="492" duration="130"/>
   <frame tileid="496" duration="130"/>
   <frame tileid="500" duration="130"/>
  </animation>
 </tile>
 <tile id="481">
  <animation>
   <frame tileid="481" duration="130"/>
   <frame tileid="485" duration="130"/>
   <frame tileid="489" duration="130"/>
   <frame tileid="493" duration="130"/>
   <frame tileid="497" duration="130"/>
   <frame tileid="501" duration="130"/>
  </animation>
 </tile>
 <tile id="482">
  <animation>
   <frame tileid="482" duration="130"/>
   <frame tileid="486" duration="130"/>
   <frame tileid="490" duration="130"/>
   <frame tileid="494" duration="130"/>
   <frame tileid="498" duration="130"/>
   <frame tileid="502" duration="130"/>
  </animation>
 </tile>
 <tile id="483">
  <animation>
   <frame tileid="483" duration="130"/>
   <frame tileid="487" duration="130"/>
   <frame tileid="491" duration="130"/>
   <frame tileid="495" duration="130"/>
   <frame tileid="499" duration="130"/>
   <frame tileid="503" duration="130"/>
  </animation>
 </tile>
 <tile id="504">
  <animation>
   <frame tileid="504" duration="130"/>
   <frame tileid="508" duration="130"/>
   <frame tileid="512" duration="130"/>
   <frame tileid="516" duration="130"/>
   <frame tileid="520" duration="130"/>
   <frame tileid="524" duration="130"/>
  </animation>
 </tile>
 <tile id="505">
  <animation>
   <frame tileid="505" duration="130"/>
   <frame tileid="509" duration="130"/>
   <frame tileid="513" duration="130"/>
   <frame tileid="517" duration="130"/>
   <frame tileid="521" duration="130"/>
   <frame tileid="525" duration="130"/>
  </animation>
 </tile>
 <tile id="506">
  <animation>
   <frame tileid="506" duration="130"/>
   <frame tileid="510" duration="130"/>
   <frame tileid="514" duration="130"/>
   <frame tileid="518" duration="130"/>
   <frame tileid="522" duration="130"/>
   <frame tileid="526" duration="130"/>
  </animation>
 </tile>
 <tile id="507">
  <animation>
   <frame tileid="507" duration="130"/>
   <frame tileid="511" duration="130"/>
   <frame tileid="515" duration="130"/>
   <frame tileid="519" duration="130"/>
   <frame tileid="523" duration="130"/>
   <frame tileid="527" duration="130"/>
  </animation>
 </tile>
 <tile id="528">
  <animation>
   <frame tileid="528" duration="110"/>
   <frame tileid="530" duration="110"/>
   <frame tileid="532" duration="110"/>
   <frame tileid="534" duration="110"/>
  </animation>
 </tile>
 <tile id="529">
  <animation>
   <frame tileid="529" duration="110"/>
   <frame tileid="531" duration="110"/>
   <frame tileid="533" duration="110"/>
   <frame tileid="535" duration="110"/>
  </animation>
 </tile>
 <tile id="552">
  <animation>
   <frame tileid="552" duration="110"/>
   <frame tileid="554" duration="110"/>
   <frame tileid="556" duration="110"/>
   <frame tileid="558" duration="110"/>
  </animation>
 </tile>
 <tile id="553">
  <animation>
   <frame tileid="553" duration="110"/>
   <frame tileid="555" duration="110"/>
   <frame tileid="557" duration="110"/>
   <frame tileid="559" duration="110"/>
  </animation>
 </tile>
</tileset>
