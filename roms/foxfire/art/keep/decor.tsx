<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="decor" tilewidth="16" tileheight="16" tilecount="432" columns="24">
 <image source="decor.png" width="384" height="288"/>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="120"/>
   <frame tileid="8" duration="120"/>
   <frame tileid="9" duration="120"/>
   <frame tileid="10" duration="120"/>
  </animation>
 </tile>
 <tile id="19">
  <animation>
   <frame tileid="19" duration="150"/>
   <frame tileid="21" duration="150"/>
   <frame tileid="24" duration="150"/>
   <frame tileid="26" duration="150"/>
  </animation>
 </tile>
 <tile id="20">
  <animation>
   <frame tileid="20" duration="150"/>
   <frame tileid="22" duration="150"/>
   <frame tileid="25" duration="150"/>
   <frame tileid="27" duration="150"/>
  </animation>
 </tile>
 <tile id="31">
  <animation>
   <frame tileid="31" duration="120"/>
   <frame tileid="32" duration="120"/>
   <frame tileid="33" duration="120"/>
   <frame tileid="34" duration="120"/>
  </animation>
 </tile>
 <tile id="35">
  <animation>
   <frame tileid="35" duration="260"/>
   <frame tileid="37" duration="260"/>
   <frame tileid="39" duration="260"/>
   <frame tileid="41" duration="260"/>
  </animation>
 </tile>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="260"/>
   <frame tileid="38" duration="260"/>
   <frame tileid="40" duration="260"/>
   <frame tileid="42" duration="260"/>
  </animation>
 </tile>
 <tile id="59">
  <animation>
   <frame tileid="59" duration="260"/>
   <frame tileid="61" duration="260"/>
   <frame tileid="63" duration="260"/>
   <frame tileid="65" duration="260"/>
  </animation>
 </tile>
 <tile id="60">
  <animation>
   <frame tileid="60" duration="260"/>
   <frame tileid="62" duration="260"/>
   <frame tileid="64" duration="260"/>
   <frame tileid="66" duration="260"/>
  </animation>
 </tile>
 <tile id="89">
  <animation>
   <frame tileid="89" duration="300"/>
   <frame tileid="90" duration="300"/>
   <frame tileid="91" duration="300"/>
   <frame tileid="92" duration="300"/>
  </animation>
 </tile>
 <tile id="193">
  <animation>
   <frame tileid="193" duration="420"/>
   <frame tileid="207" duration="420"/>
   <frame tileid="212" duration="420"/>
   <frame tileid="270" duration="420"/>
  </animation>
 </tile>
 <tile id="194">
  <animation>
   <frame tileid="194" duration="420"/>
   <frame tileid="208" duration="420"/>
   <frame tileid="213" duration="420"/>
   <frame tileid="271" duration="420"/>
  </animation>
 </tile>
 <tile id="195">
  <animation>
   <frame tileid="195" duration="420"/>
   <frame tileid="209" duration="420"/>
   <frame tileid="214" duration="420"/>
   <frame tileid="272" duration="420"/>
  </animation>
 </tile>
 <tile id="217">
  <animation>
   <frame tileid="217" duration="420"/>
   <frame tileid="231" duration="420"/>
   <frame tileid="236" duration="420"/>
   <frame tileid="294" duration="420"/>
  </animation>
 </tile>
 <tile id="218">
  <animation>
   <frame tileid="218" duration="420"/>
   <frame tileid="232" duration="420"/>
   <frame tileid="237" duration="420"/>
   <frame tileid="295" duration="420"/>
  </animation>
 </tile>
 <tile id="219">
  <animation>
   <frame tileid="219" duration="420"/>
   <frame tileid="233" duration="420"/>
   <frame tileid="238" duration="420"/>
   <frame tileid="296" duration="420"/>
  </animation>
 </tile>
 <tile id="240">
  <animation>
   <frame tileid="240" duration="420"/>
   <frame tileid="254" duration="420"/>
   <frame tileid="259" duration="420"/>
   <frame tileid="317" duration="420"/>
  </animation>
 </tile>
 <tile id="241">
  <animation>
   <frame tileid="241" duration="420"/>
   <frame tileid="255" duration="420"/>
   <frame tileid="260" duration="420"/>
   <frame tileid="318" duration="420"/>
  </animation>
 </tile>
 <tile id="242">
  <animation>
   <frame tileid="242" duration="420"/>
   <frame tileid="256" duration="420"/>
   <frame tileid="261" duration="420"/>
   <frame tileid="319" duration="420"/>
  </animation>
 </tile>
 <tile id="243">
  <animation>
   <frame tileid="243" duration="420"/>
   <frame tileid="257" duration="420"/>
   <frame tileid="262" duration="420"/>
   <frame tileid="320" duration="420"/>
  </animation>
 </tile>
 <tile id="244">
  <animation>
   <frame tileid="244" duration="420"/>
   <frame tileid="258" duration="420"/>
   <frame tileid="263" duration="420"/>
   <frame tileid="321" duration="420"/>
  </animation>
 </tile>
 <tile id="264">
  <animation>
   <frame tileid="264" duration="420"/>
   <frame tileid="278" duration="420"/>
   <frame tileid="283" duration="420"/>
   <frame tileid="341" duration="420"/>
  </animation>
 </tile>
 <tile id="265">
  <animation>
   <frame tileid="265" duration="420"/>
   <frame tileid="279" duration="420"/>
   <frame tileid="284" duration="420"/>
   <frame tileid="342" duration="420"/>
  </animation>
 </tile>
 <tile id="266">
  <animation>
   <frame tileid="266" duration="420"/>
   <frame tileid="280" duration="420"/>
   <frame tileid="285" duration="420"/>
   <frame tileid="343" duration="420"/>
  </animation>
 </tile>
 <tile id="267">
  <animation>
   <frame tileid="267" duration="420"/>
   <frame tileid="281" duration="420"/>
   <frame tileid="286" duration="420"/>
   <frame tileid="344" duration="420"/>
  </animation>
 </tile>
 <tile id="268">
  <animation>
   <frame tileid="268" duration="420"/>
   <frame tileid="282" duration="420"/>
   <frame tileid="287" duration="420"/>
   <frame tileid="345" duration="420"/>
  </animation>
 </tile>
 <tile id="288">
  <animation>
   <frame tileid="288" duration="420"/>
   <frame tileid="302" duration="420"/>
   <frame tileid="307" duration="420"/>
   <frame tileid="365" duration="420"/>
  </animation>
 </tile>
 <tile id="289">
  <animation>
   <frame tileid="289" duration="420"/>
   <frame tileid="303" duration="420"/>
   <frame tileid="308" duration="420"/>
   <frame tileid="366" duration="420"/>
  </animation>
 </tile>
 <tile id="290">
  <animation>
   <frame tileid="290" duration="420"/>
   <frame tileid="304" duration="420"/>
   <frame tileid="309" duration="420"/>
   <frame tileid="367" duration="420"/>
  </animation>
 </tile>
 <tile id="291">
  <animation>
   <frame tileid="291" duration="420"/>
   <frame tileid="305" duration="420"/>
   <frame tileid="310" duration="420"/>
   <frame tileid="368" duration="420"/>
  </animation>
 </tile>
 <tile id="292">
  <animation>
   <frame tileid="292" duration="420"/>
   <frame tileid="306" duration="420"/>
   <frame tileid="311" duration="420"/>
   <frame tileid="369" duration="420"/>
  </animation>
 </tile>
</tileset>
