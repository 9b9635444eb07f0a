<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="dusk-wood" tilewidth="16" tileheight="16" tilecount="672" columns="32">
 <image source="dusk-wood.png" width="512" height="336"/>
 <tile id="21">
  <animation>
   <frame tileid="21" duration="130"/>
   <frame tileid="202" duration="130"/>
   <frame tileid="208" duration="130"/>
   <frame tileid="214" duration="130"/>
   <frame tileid="224" duration="130"/>
   <frame tileid="390" duration="130"/>
  </animation>
 </tile>
 <tile id="22">
  <animation>
   <frame tileid="22" duration="130"/>
   <frame tileid="203" duration="130"/>
   <frame tileid="209" duration="130"/>
   <frame tileid="215" duration="130"/>
   <frame tileid="225" duration="130"/>
   <frame tileid="391" duration="130"/>
  </animation>
 </tile>
 <tile id="23">
  <animation>
   <frame tileid="23" duration="130"/>
   <frame tileid="204" duration="130"/>
   <frame tileid="210" duration="130"/>
   <frame tileid="216" duration="130"/>
   <frame tileid="226" duration="130"/>
   <frame tileid="392" duration="130"/>
  </animation>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="130"/>
   <frame tileid="205" duration="130"/>
   <frame tileid="211" duration="130"/>
   <frame tileid="217" duration="130"/>
   <frame tileid="227" duration="130"/>
   <frame tileid="393" duration="130"/>
  </animation>
 </tile>
 <tile id="25">
  <animation>
   <frame tileid="25" duration="130"/>
   <frame tileid="206" duration="130"/>
   <frame tileid="212" duration="130"/>
   <frame tileid="218" duration="130"/>
   <frame tileid="228" duration="130"/>
   <frame tileid="394" duration="130"/>
  </animation>
 </tile>
 <tile id="26">
  <animation>
   <frame tileid="26" duration="130"/>
   <frame tileid="207" duration="130"/>
   <frame tileid="213" duration="130"/>
   <frame tileid="219" duration="130"/>
   <frame tileid="229" duration="130"/>
   <frame tileid="395" duration="130"/>
  </animation>
 </tile>
 <tile id="53">
  <animation>
   <frame tileid="53" duration="130"/>
   <frame tileid="234" duration="130"/>
   <frame tileid="240" duration="130"/>
   <frame tileid="246" duration="130"/>
   <frame tileid="256" duration="130"/>
   <frame tileid="422" duration="130"/>
  </animation>
 </tile>
 <tile id="54">
  <animation>
   <frame tileid="54" duration="130"/>
   <frame tileid="235" duration="130"/>
   <frame tileid="241" duration="130"/>
   <frame tileid="247" duration="130"/>
   <frame tileid="257" duration="130"/>
   <frame tileid="423" duration="130"/>
  </animation>
 </tile>
 <tile id="55">
  <animation>
   <frame tileid="55" duration="130"/>
   <frame tileid="236" duration="130"/>
   <frame tileid="242" duration="130"/>
   <frame tileid="248" duration="130"/>
   <frame tileid="258" duration="130"/>
   <frame tileid="424" duration="130"/>
  </animation>
 </tile>
 <tile id="56">
  <animation>
   <frame tileid="56" duration="130"/>
   <frame tileid="237" duration="130"/>
   <frame tileid="243" duration="130"/>
   <frame tileid="249" duration="130"/>
   <frame tileid="259" duration="130"/>
   <frame tileid="425" duration="130"/>
  </animation>
 </tile>
 <tile id="57">
  <animation>
   <frame tileid="57" duration="130"/>
   <frame tileid="238" duration="130"/>
   <frame tileid="244" duration="130"/>
   <frame tileid="250" duration="130"/>
   <frame tileid="260" duration="130"/>
   <frame tileid="426" duration="130"/>
  </animation>
 </tile>
 <tile id="58">
  <animation>
   <frame tileid="58" duration="130"/>
   <frame tileid="239" duration="130"/>
   <frame tileid="245" duration="130"/>
   <frame tileid="251" duration="130"/>
   <frame tileid="261" duration="130"/>
   <frame tileid="427" duration="130"/>
  </animation>
 </tile>
 <tile id="63">
  <animation>
   <frame tileid="63" duration="130"/>
   <frame tileid="127" duration="130"/>
   <frame tileid="265" duration="130"/>
   <frame tileid="287" duration="130"/>
  </animation>
 </tile>
 <tile id="85">
  <animation>
   <frame tileid="85" duration="130"/>
   <frame tileid="266" duration="130"/>
   <frame tileid="272" duration="130"/>
   <frame tileid="278" duration="130"/>
   <frame tileid="288" duration="130"/>
   <frame tileid="454" duration="130"/>
  </animation>
 </tile>
 <tile id="86">
  <animation>
   <frame tileid="86" duration="130"/>
   <frame tileid="267" duration="130"/>
   <frame tileid="273" duration="130"/>
   <frame tileid="279" duration="130"/>
   <frame tileid="289" duration="130"/>
   <frame tileid="455" duration="130"/>
  </animation>
 </tile>
 <tile id="87">
  <animation>
   <frame tileid="87" duration="130"/>
   <frame tileid="268" duration="130"/>
   <frame tileid="274" duration="130"/>
   <frame tileid="280" duration="130"/>
   <frame tileid="290" duration="130"/>
   <frame tileid="456" duration="130"/>
  </animation>
 </tile>
 <tile id="88">
  <animation>
   <frame tileid="88" duration="130"/>
   <frame tileid="269" duration="130"/>
   <frame tileid="275" duration="130"/>
   <frame tileid="281" duration="130"/>
   <frame tileid="291" duration="130"/>
   <frame tileid="457" duration="130"/>
  </animation>
 </tile>
 <tile id="89">
  <animation>
   <frame tileid="89" duration="130"/>
   <frame tileid="270" duration="130"/>
   <frame tileid="276" duration="130"/>
   <frame tileid="282" duration="130"/>
   <frame tileid="292" duration="130"/>
   <frame tileid="458" duration="130"/>
  </animation>
 </tile>
 <tile id="90">
  <animation>
   <frame tileid="90" duration="130"/>
   <frame tileid="271" duration="130"/>
   <frame tileid="277" duration="130"/>
   <frame tileid="283" duration="130"/>
   <frame tileid="293" duration="130"/>
   <frame tileid="459" duration="130"/>
  </animation>
 </tile>
 <tile id="117">
  <animation>
   <frame tileid="117" duration="130"/>
   <frame tileid="298" duration="130"/>
   <frame tileid="304" duration="130"/>
   <frame tileid="310" duration="130"/>
   <frame tileid="320" duration="130"/>
   <frame tileid="486" duration="130"/>
  </animation>
 </tile>
 <tile id="118">
  <animation>
   <frame tileid="118" duration="130"/>
   <frame tileid="299" duration="130"/>
   <frame tileid="305" duration="130"/>
   <frame tileid="311" duration="130"/>
   <frame tileid="321" duration="130"/>
   <frame tileid="487" duration="130"/>
  </animation>
 </tile>
 <tile id="119">
  <animation>
   <frame tileid="119" duration="130"/>
   <frame tileid="300" duration="130"/>
   <frame tileid="306" duration="130"/>
   <frame tileid="312" duration="130"/>
   <frame tileid="322" duration="130"/>
   <frame tileid="488" duration="130"/>
  </animation>
 </tile>
 <tile id="120">
  <animation>
   <frame tileid="120" duration="130"/>
   <frame tileid="301" duration="130"/>
   <frame tileid="307" duration="130"/>
   <frame tileid="313" duration="130"/>
   <frame tileid="323" duration="130"/>
   <frame tileid="489" duration="130"/>
  </animation>
 </tile>
 <tile id="121">
  <animation>
   <frame tileid="121" duration="130"/>
   <frame tileid="302" duration="130"/>
   <frame tileid="308" duration="130"/>
   <frame tileid="314" duration="130"/>
   <frame tileid="324" duration="130"/>
   <frame tileid="490" duration="130"/>
  </animation>
 </tile>
 <tile id="122">
  <animation>
   <frame tileid="122" duration="130"/>
   <frame tileid="303" duration="130"/>
   <frame tileid="309" duration="130"/>
   <frame tileid="315" duration="130"/>
   <frame tileid="325" duration="130"/>
   <frame tileid="491" duration="130"/>
  </animation>
 </tile>
 <tile id="149">
  <animation>
   <frame tileid="149" duration="130"/>
   <frame tileid="330" duration="130"/>
   <frame tileid="336" duration="130"/>
   <frame tileid="342" duration="130"/>
   <frame tileid="352" duration="130"/>
   <frame tileid="518" duration="130"/>
  </animation>
 </tile>
 <tile id="150">
  <animation>
   <frame tileid="150" duration="130"/>
   <frame tileid="331" duration="130"/>
   <frame tileid="337" duration="130"/>
   <frame tileid="343" duration="130"/>
   <frame tileid="353" duration="130"/>
   <frame tileid="519" duration="130"/>
  </animation>
 </tile>
 <tile id="151">
  <animation>
   <frame tileid="151" duration="130"/>
   <frame tileid="332" duration="130"/>
   <frame tileid="338" duration="130"/>
   <frame tileid="344" duration="130"/>
   <frame tileid="354" duration="130"/>
   <frame tileid="520" duration="130"/>
  </animation>
 </tile>
 <tile id="152">
  <animation>
   <frame tileid="152" duration="130"/>
   <frame tileid="333" duration="130"/>
   <frame tileid="339" duration="130"/>
   <frame tileid="345" duration="130"/>
   <frame tileid="355" duration="130"/>
   <frame tileid="521" duration="130"/>
  </animation>
 </tile>
 <tile id="153">
  <animation>
   <frame tileid="153" duration="130"/>
   <frame tileid="334" duration="130"/>
   <frame tileid="340" duration="130"/>
   <frame tileid="346" duration="130"/>
   <frame tileid="356" duration="130"/>
   <frame tileid="522" duration="130"/>
  </animation>
 </tile>
 <tile id="154">
  <animation>
   <frame tileid="154" duration="130"/>
   <frame tileid="335" duration="130"/>
   <frame tileid="341" duration="130"/>
   <frame tileid="347" duration="130"/>
   <frame tileid="357" duration="130"/>
   <frame tileid="523" duration="130"/>
  </animation>
 </tile>
 <tile id="159" type="oneway"/>
 <tile id="181">
  <animation>
   <frame tileid="181" duration="130"/>
   <frame tileid="362" duration="130"/>
   <frame tileid="368" duration="130"/>
   <frame tileid="374" duration="130"/>
   <frame tileid="384" duration="130"/>
   <frame tileid="550" duration="130"/>
  </animation>
 </tile>
 <tile id="182">
  <animation>
   <frame tileid="182" duration="130"/>
   <frame tileid="363" duration="130"/>
   <frame tileid="369" duration="130"/>
   <frame tileid="375" duration="130"/>
   <frame tileid="385" duration="130"/>
   <frame tileid="551" duration="130"/>
  </animation>
 </tile>
 <tile id="183">
  <animation>
   <frame tileid="183" duration="130"/>
   <frame tileid="364" duration="130"/>
   <frame tileid="370" duration="130"/>
   <frame tileid="376" duration="130"/>
   <frame tileid="386" duration="130"/>
   <frame tileid="552" duration="130"/>
  </animation>
 </tile>
 <tile id="184">
  <animation>
   <frame tileid="184" duration="130"/>
   <frame tileid="365" duration="130"/>
   <frame tileid="371" duration="130"/>
   <frame tileid="377" duration="130"/>
   <frame tileid="387" duration="130"/>
   <frame tileid="553" duration="130"/>
  </animation>
 </tile>
 <tile id="185">
  <animation>
   <frame tileid="185" duration="130"/>
   <frame tileid="366" duration="130"/>
   <frame tileid="372" duration="130"/>
   <frame tileid="378" duration="130"/>
   <frame tileid="388" duration="130"/>
   <frame tileid="554" duration="130"/>
  </animation>
 </tile>
 <tile id="186">
  <animation>
   <frame tileid="186" duration="130"/>
   <frame tileid="367" duration="130"/>
   <frame tileid="373" duration="130"/>
   <frame tileid="379" duration="130"/>
   <frame tileid="389" duration="130"/>
   <frame tileid="555" duration="130"/>
  </animation>
 </tile>
 <tile id="187" type="oneway"/>
 <tile id="297">
  <animation>
   <frame tileid="297" duration="240"/>
   <frame tileid="319" duration="240"/>
   <frame tileid="383" duration="240"/>
   <frame tileid="421" duration="240"/>
  </animation>
 </tile>
 <tile id="327">
  <animation>
   <frame tileid="327" duration="600"/>
   <frame tileid="349" duration="600"/>
   <frame tileid="589" duration="600"/>
   <frame tileid="592" duration="600"/>
  </animation>
 </tile>
 <tile id="329">
  <animation>
   <frame tileid="329" duration="240"/>
   <frame tileid="351" duration="240"/>
   <frame tileid="415" duration="240"/>
   <frame tileid="453" duration="240"/>
  </animation>
 </tile>
 <tile id="358" type="oneway"/>
 <tile id="359" type="oneway"/>
 <tile id="360" type="oneway"/>
 <tile id="361" type="oneway"/>
 <tile id="380" type="oneway"/>
 <tile id="416">
  <animation>
   <frame tileid="416" duration="420"/>
   <frame tileid="512" duration="420"/>
  </animation>
 </tile>
 <tile id="417">
  <animation>
   <frame tileid="417" duration="420"/>
   <frame tileid="513" duration="420"/>
  </animation>
 </tile>
 <tile id="418">
  <animation>
   <frame tileid="418" duration="420"/>
   <frame tileid="514" duration="420"/>
  </animation>
 </tile>
 <tile id="419">
  <animation>
   <frame tileid="419" duration="420"/>
   <frame tileid="515" duration="420"/>
  </animation>
 </tile>
 <tile id="420">
  <animation>
   <frame tileid="420" duration="420"/>
   <frame tileid="516" duration="420"/>
  </animation>
 </tile>
 <tile id="447" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="8" width="12" height="8"/>
  </objectgroup>
 </tile>
 <tile id="448">
  <animation>
   <frame tileid="448" duration="420"/>
   <frame tileid="544" duration="420"/>
  </animation>
 </tile>
 <tile id="449">
  <animation>
   <frame tileid="449" duration="420"/>
   <frame tileid="545" duration="420"/>
  </animation>
 </tile>
 <tile id="450">
  <animation>
   <frame tileid="450" duration="420"/>
   <frame tileid="546" duration="420"/>
  </animation>
 </tile>
 <tile id="451">
  <animation>
   <frame tileid="451" duration="420"/>
   <frame tileid="547" duration="420"/>
  </animation>
 </tile>
 <tile id="479">
  <animation>
   <frame tileid="479" duration="190"/>
   <frame tileid="485" duration="190"/>
   <frame tileid="511" duration="190"/>
   <frame tileid="517" duration="190"/>
   <frame tileid="543" duration="190"/>
   <frame tileid="549" duration="190"/>
   <frame tileid="575" duration="190"/>
   <frame tileid="607" duration="190"/>
  </animation>
 </tile>
 <tile id="586" type="solid"/>
 <tile id="587" type="solid"/>
 <tile id="611">
  <animation>
   <frame tileid="611" duration="230"/>
   <frame tileid="612" duration="230"/>
   <frame tileid="620" duration="230"/>
   <frame tileid="621" duration="230"/>
   <frame tileid="622" duration="230"/>
   <frame tileid="623" duration="230"/>
   <frame tileid="624" duration="230"/>
   <frame tileid="625" duration="230"/>
  </animation>
 </tile>
 <tile id="618" type="solid"/>
 <tile id="619" type="solid"/>
 <tile id="628">
  <animation>
   <frame tileid="628" duration="80"/>
   <frame tileid="630" duration="80"/>
   <frame tileid="643" duration="80"/>
   <frame tileid="645" duration="80"/>
  </animation>
 </tile>
 <tile id="629">
  <animation>
   <frame tileid="629" duration="80"/>
   <frame tileid="631" duration="80"/>
   <frame tileid="644" duration="80"/>
   <frame tileid="646" duration="80"/>
  </animation>
 </tile>
 <tile id="647">
  <animation>
   <frame tileid="647" duration="110"/>
   <frame tileid="651" duration="110"/>
   <frame tileid="655" duration="110"/>
   <frame tileid="659" duration="110"/>
  </animation>
 </tile>
 <tile id="648">
  <animation>
   <frame tileid="648" duration="110"/>
   <frame tileid="652" duration="110"/>
   <frame tileid="656" duration="110"/>
   <frame tileid="660" duration="110"/>
  </animation>
 </tile>
 <tile id="649">
  <animation>
   <frame tileid="649" duration="110"/>
   <frame tileid="653" duration="110"/>
   <frame tileid="657" duration="110"/>
   <frame tileid="661" duration="110"/>
  </animation>
 </tile>
 <tile id="650">
  <animation>
   <frame tileid="650" duration="110"/>
   <frame tileid="654" duration="110"/>
   <frame tileid="658" duration="110"/>
   <frame tileid="662" duration="110"/>
  </animation>
 </tile>
</tileset>
