<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="fixtures" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="fixtures.png" width="256" height="80"/>
 <tile id="0" type="walker">
  <animation>
   <frame tileid="0" duration="110"/>
   <frame tileid="1" duration="110"/>
   <frame tileid="2" duration="110"/>
   <frame tileid="3" duration="110"/>
  </animation>
 </tile>
 <tile id="4" type="hopper">
  <animation>
   <frame tileid="4" duration="200"/>
   <frame tileid="5" duration="200"/>
  </animation>
 </tile>
 <tile id="6" type="hopper-jump"/>
 <tile id="7" type="flyer">
  <animation>
   <frame tileid="7" duration="90"/>
   <frame tileid="8" duration="90"/>
   <frame tileid="9" duration="90"/>
   <frame tileid="10" duration="90"/>
  </animation>
 </tile>
 <tile id="11" type="shooter">
  <animation>
   <frame tileid="11" duration="220"/>
   <frame tileid="12" duration="220"/>
  </animation>
 </tile>
 <tile id="13" type="shooter-fire">
  <animation>
   <frame tileid="13" duration="60"/>
   <frame tileid="14" duration="60"/>
  </animation>
 </tile>
 <tile id="15" type="bolt">
  <animation>
   <frame tileid="15" duration="70"/>
   <frame tileid="16" duration="70"/>
  </animation>
 </tile>
 <tile id="17" type="coin">
  <animation>
   <frame tileid="17" duration="140"/>
   <frame tileid="18" duration="140"/>
   <frame tileid="19" duration="140"/>
   <frame tileid="20" duration="140"/>
  </animation>
 </tile>
 <tile id="21" type="oneway"/>
 <tile id="22" type="oneway"/>
 <tile id="23" type="oneway"/>
 <tile id="24" type="conveyor">
  <properties>
   <property name="speed" type="int" value="3"/>
  </properties>
  <animation>
   <frame tileid="24" duration="42"/>
   <frame tileid="27" duration="42"/>
   <frame tileid="32" duration="42"/>
   <frame tileid="35" duration="42"/>
  </animation>
 </tile>
 <tile id="25" type="conveyor">
  <properties>
   <property name="speed" type="int" value="3"/>
  </properties>
  <animation>
   <frame tileid="25" duration="42"/>
   <frame tileid="28" duration="42"/>
   <frame tileid="33" duration="42"/>
   <frame tileid="36" duration="42"/>
  </animation>
 </tile>
 <tile id="26" type="conveyor">
  <properties>
   <property name="speed" type="int" value="3"/>
  </properties>
  <animation>
   <frame tileid="26" duration="42"/>
   <frame tileid="29" duration="42"/>
   <frame tileid="34" duration="42"/>
   <frame tileid="37" duration="42"/>
  </animation>
 </tile>
 <tile id="30" type="hazard"/>
 <tile id="31" type="breakable"/>
 <tile id="38" type="conveyor">
  <properties>
   <property name="speed" type="int" value="-3"/>
  </properties>
  <animation>
   <frame tileid="38" duration="42"/>
   <frame tileid="41" duration="42"/>
   <frame tileid="44" duration="42"/>
   <frame tileid="48" duration="42"/>
  </animation>
 </tile>
 <tile id="39" type="conveyor">
  <properties>
   <property name="speed" type="int" value="-3"/>
  </properties>
  <animation>
   <frame tileid="39" duration="42"/>
   <frame tileid="42" duration="42"/>
   <frame tileid="45" duration="42"/>
   <frame tileid="49" duration="42"/>
  </animation>
 </tile>
 <tile id="40" type="conveyor">
  <properties>
   <property name="speed" type="int" value="-3"/>
  </properties>
  <animation>
   <frame tileid="40" duration="42"/>
   <frame tileid="43" duration="42"/>
   <frame tileid="46" duration="42"/>
   <frame tileid="50" duration="42"/>
  </animation>
 </tile>
 <tile id="47" type="hazard">
  <animation>
   <frame tileid="47" duration="170"/>
   <frame tileid="51" duration="170"/>
   <frame tileid="52" duration="170"/>
   <frame tileid="53" duration="170"/>
  </animation>
 </tile>
 <tile id="63" type="hazard">
  <animation>
   <frame tileid="63" duration="170"/>
   <frame tileid="67" duration="170"/>
   <frame tileid="68" duration="170"/>
   <frame tileid="69" duration="170"/>
  </animation>
 </tile>
</tileset>
