<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="16" tileheight="16" tilecount="816" columns="24">
 <image source="props.png" width="384" height="544"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="900"/>
   <frame tileid="2" duration="90"/>
   <frame tileid="4" duration="140"/>
   <frame tileid="6" duration="90"/>
  </animation>
 </tile>
 <tile id="1">
  <animation>
   <frame tileid="1" duration="900"/>
   <frame tileid="3" duration="90"/>
   <frame tileid="5" duration="140"/>
   <frame tileid="7" duration="90"/>
  </animation>
 </tile>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="1300"/>
   <frame tileid="9" duration="90"/>
   <frame tileid="10" duration="140"/>
   <frame tileid="11" duration="90"/>
  </animation>
 </tile>
 <tile id="13">
  <animation>
   <frame tileid="13" duration="900"/>
   <frame tileid="15" duration="90"/>
   <frame tileid="17" duration="140"/>
   <frame tileid="19" duration="90"/>
  </animation>
 </tile>
 <tile id="14">
  <animation>
   <frame tileid="14" duration="900"/>
   <frame tileid="16" duration="90"/>
   <frame tileid="18" duration="140"/>
   <frame tileid="20" duration="90"/>
  </animation>
 </tile>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="1300"/>
   <frame tileid="33" duration="90"/>
   <frame tileid="34" duration="140"/>
   <frame tileid="35" duration="90"/>
  </animation>
 </tile>
 <tile id="48">
  <animation>
   <frame tileid="48" duration="900"/>
   <frame tileid="50" duration="90"/>
   <frame tileid="52" duration="140"/>
   <frame tileid="54" duration="90"/>
  </animation>
 </tile>
 <tile id="49">
  <animation>
   <frame tileid="49" duration="900"/>
   <frame tileid="51" duration="90"/>
   <frame tileid="53" duration="140"/>
   <frame tileid="55" duration="90"/>
  </animation>
 </tile>
 <tile id="56">
  <animation>
   <frame tileid="56" duration="1300"/>
   <frame tileid="57" duration="90"/>
   <frame tileid="58" duration="140"/>
   <frame tileid="59" duration="90"/>
  </animation>
 </tile>
 <tile id="60">
  <animation>
   <frame tileid="60" duration="260"/>
   <frame tileid="61" duration="260"/>
   <frame tileid="62" duration="260"/>
   <frame tileid="63" duration="260"/>
  </animation>
 </tile>
 <tile id="64">
  <animation>
   <frame tileid="64" duration="260"/>
   <frame tileid="65" duration="260"/>
   <frame tileid="66" duration="260"/>
   <frame tileid="67" duration="260"/>
  </animation>
 </tile>
 <tile id="68">
  <animation>
   <frame tileid="68" duration="260"/>
   <frame tileid="69" duration="260"/>
   <frame tileid="70" duration="260"/>
   <frame tileid="71" duration="260"/>
  </animation>
 </tile>
 <tile id="85">
  <animation>
   <frame tileid="85" duration="80"/>
   <frame tileid="87" duration="80"/>
   <frame tileid="89" duration="80"/>
   <frame tileid="91" duration="80"/>
  </animation>
 </tile>
 <tile id="86">
  <animation>
   <frame tileid="86" duration="80"/>
   <frame tileid="88" duration="80"/>
   <frame tileid="90" duration="80"/>
   <frame tileid="92" duration="80"/>
  </animation>
 </tile>
 <tile id="93" type="water"/>
 <tile id="94" type="water"/>
 <tile id="95" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="9" width="12" height="7"/>
  </objectgroup>
 </tile>
 <tile id="123">
  <animation>
   <frame tileid="123" duration="300"/>
   <frame tileid="129" duration="120"/>
   <frame tileid="135" duration="200"/>
   <frame tileid="141" duration="120"/>
  </animation>
 </tile>
 <tile id="145">
  <animation>
   <frame tileid="145" duration="300"/>
   <frame tileid="151" duration="120"/>
   <frame tileid="157" duration="200"/>
   <frame tileid="163" duration="120"/>
  </animation>
 </tile>
 <tile id="173">
  <animation>
   <frame tileid="173" duration="300"/>
   <frame tileid="179" duration="120"/>
   <frame tileid="185" duration="200"/>
   <frame tileid="191" duration="120"/>
  </animation>
 </tile>
 <tile id="217">
  <animation>
   <frame tileid="217" duration="300"/>
   <frame tileid="223" duration="120"/>
   <frame tileid="229" duration="200"/>
   <frame tileid="235" duration="120"/>
  </animation>
 </tile>
 <tile id="218">
  <animation>
   <frame tileid="218" duration="300"/>
   <frame tileid="224" duration="120"/>
   <frame tileid="230" duration="200"/>
   <frame tileid="236" duration="120"/>
  </animation>
 </tile>
 <tile id="264">
  <animation>
   <frame tileid="264" duration="260"/>
   <frame tileid="266" duration="260"/>
   <frame tileid="268" duration="260"/>
   <frame tileid="270" duration="260"/>
  </animation>
 </tile>
 <tile id="265">
  <animation>
   <frame tileid="265" duration="260"/>
   <frame tileid="267" duration="260"/>
   <frame tileid="269" duration="260"/>
   <frame tileid="271" duration="260"/>
  </animation>
 </tile>
 <tile id="272">
  <animation>
   <frame tileid="272" duration="260"/>
   <frame tileid="274" duration="260"/>
   <frame tileid="276" duration="260"/>
   <frame tileid="278" duration="260"/>
  </animation>
 </tile>
 <tile id="273">
  <animation>
   <frame tileid="273" duration="260"/>
   <frame tileid="275" duration="260"/>
   <frame tileid="277" duration="260"/>
   <frame tileid="279" duration="260"/>
  </animation>
 </tile>
 <tile id="280">
  <animation>
   <frame tileid="280" duration="260"/>
   <frame tileid="282" duration="260"/>
   <frame tileid="284" duration="260"/>
   <frame tileid="286" duration="260"/>
  </animation>
 </tile>
 <tile id="281">
  <animation>
   <frame tileid="281" duration="260"/>
   <frame tileid="283" duration="260"/>
   <frame tileid="285" duration="260"/>
   <frame tileid="287" duration="260"/>
  </animation>
 </tile>
 <tile id="350">
  <animation>
   <frame tileid="350" duration="240"/>
   <frame tileid="351" duration="240"/>
   <frame tileid="352" duration="240"/>
   <frame tileid="353" duration="240"/>
  </animation>
 </tile>
 <tile id="374">
  <animation>
   <frame tileid="374" duration="240"/>
   <frame tileid="375" duration="240"/>
   <frame tileid="376" duration="240"/>
   <frame tileid="377" duration="240"/>
  </animation>
 </tile>
 <tile id="392" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="9" y="2" width="7" height="12"/>
  </objectgroup>
 </tile>
 <tile id="395" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="2" width="7" height="12"/>
  </objectgroup>
 </tile>
 <tile id="398">
  <animation>
   <frame tileid="398" duration="240"/>
   <frame tileid="399" duration="240"/>
   <frame tileid="400" duration="240"/>
   <frame tileid="401" duration="240"/>
  </animation>
 </tile>
 <tile id="402">
  <animation>
   <frame tileid="402" duration="420"/>
   <frame tileid="405" duration="180"/>
  </animation>
 </tile>
 <tile id="403">
  <animation>
   <frame tileid="403" duration="420"/>
   <frame tileid="406" duration="180"/>
  </animation>
 </tile>
 <tile id="404">
  <animation>
   <frame tileid="404" duration="420"/>
   <frame tileid="407" duration="180"/>
  </animation>
 </tile>
 <tile id="419" type="water">
  <animation>
   <frame tileid="419" duration="180"/>
   <frame tileid="420" duration="180"/>
   <frame tileid="421" duration="180"/>
   <frame tileid="422" duration="180"/>
  </animation>
 </tile>
 <tile id="423" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="4" width="9" height="9"/>
  </objectgroup>
  <animation>
   <frame tileid="423" duration="350"/>
   <frame tileid="424" duration="350"/>
  </animation>
 </tile>
 <tile id="425" type="oneway"/>
 <tile id="426">
  <animation>
   <frame tileid="426" duration="420"/>
   <frame tileid="429" duration="180"/>
  </animation>
 </tile>
 <tile id="427">
  <animation>
   <frame tileid="427" duration="420"/>
   <frame tileid="430" duration="180"/>
  </animation>
 </tile>
 <tile id="428">
  <animation>
   <frame tileid="428" duration="420"/>
   <frame tileid="431" duration="180"/>
  </animation>
 </tile>
 <tile id="443" type="water">
  <animation>
   <frame tileid="443" duration="220"/>
   <frame tileid="444" duration="220"/>
   <frame tileid="445" duration="220"/>
   <frame tileid="446" duration="220"/>
  </animation>
 </tile>
 <tile id="447" type="ice"/>
 <tile id="448" type="ice"/>
 <tile id="449" type="ice"/>
 <tile id="467">
  <animation>
   <frame tileid="467" duration="260"/>
   <frame tileid="468" duration="260"/>
   <frame tileid="469" duration="260"/>
   <frame tileid="470" duration="260"/>
  </animation>
 </tile>
 <tile id="471" type="coin">
  <animation>
   <frame tileid="471" duration="200"/>
   <frame tileid="472" duration="90"/>
   <frame tileid="473" duration="90"/>
   <frame tileid="474" duration="90"/>
  </animation>
 </tile>
 <tile id="475" type="ice"/>
 <tile id="476" type="ice"/>
 <tile id="491">
  <animation>
   <frame tileid="491" duration="260"/>
   <frame tileid="492" duration="260"/>
   <frame tileid="493" duration="260"/>
   <frame tileid="494" duration="260"/>
  </animation>
 </tile>
 <tile id="530">
  <animation>
   <frame tileid="530" duration="200"/>
   <frame tileid="537" duration="200"/>
   <frame tileid="544" duration="200"/>
  </animation>
 </tile>
 <tile id="531">
  <animation>
   <frame tileid="531" duration="200"/>
   <frame tileid="538" duration="200"/>
   <frame tileid="545" duration="200"/>
  </animation>
 </tile>
 <tile id="532">
  <animation>
   <frame tileid="532" duration="200"/>
   <frame tileid="539" duration="200"/>
   <frame tileid="546" duration="200"/>
  </animation>
 </tile>
 <tile id="554">
  <animation>
   <frame tileid="554" duration="200"/>
   <frame tileid="561" duration="200"/>
   <frame tileid="568" duration="200"/>
  </animation>
 </tile>
 <tile id="555">
  <animation>
   <frame tileid="555" duration="200"/>
   <frame tileid="562" duration="200"/>
   <frame tileid="569" duration="200"/>
  </animation>
 </tile>
 <tile id="556">
  <animation>
   <frame tileid="556" duration="200"/>
   <frame tileid="563" duration="200"/>
   <frame tileid="570" duration="200"/>
  </animation>
 </tile>
 <tile id="578">
  <animation>
   <frame tileid="578" duration="200"/>
   <frame tileid="585" duration="200"/>
   <frame tileid="592" duration="200"/>
  </animation>
 </tile>
 <tile id="579">
  <animation>
   <frame tileid="579" duration="200"/>
   <frame tileid="586" duration="200"/>
   <frame tileid="593" duration="200"/>
  </animation>
 </tile>
 <tile id="580">
  <animation>
   <frame tileid="580" duration="200"/>
   <frame tileid="587" duration="200"/>
   <frame tileid="594" duration="200"/>
  </animation>
 </tile>
 <tile id="680">
  <animation>
   <frame tileid="680" duration="110"/>
   <frame tileid="684" duration="110"/>
   <frame tileid="688" duration="110"/>
   <frame tileid="692" duration="110"/>
  </animation>
 </tile>
 <tile id="681">
  <animation>
   <frame tileid="681" duration="110"/>
   <frame tileid="685" duration="110"/>
   <frame tileid="689" duration="110"/>
   <frame tileid="693" duration="110"/>
  </animation>
 </tile>
 <tile id="682">
  <animation>
   <frame tileid="682" duration="110"/>
   <frame tileid="686" duration="110"/>
   <frame tileid="690" duration="110"/>
   <frame tileid="694" duration="110"/>
  </animation>
 </tile>
 <tile id="683">
  <animation>
   <frame tileid="683" duration="110"/>
   <frame tileid="687" duration="110"/>
   <frame tileid="691" duration="110"/>
   <frame tileid="695" duration="110"/>
  </animation>
 </tile>
</tileset>
