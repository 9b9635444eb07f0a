<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="dusk-terrain" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="dusk-terrain.png" width="256" height="96"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="14" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="15" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="solid"/>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
 <tile id="58" type="solid"/>
 <tile id="59" type="solid"/>
 <tile id="60" type="solid"/>
 <tile id="64" type="oneway"/>
 <tile id="65" type="oneway"/>
 <tile id="66" type="oneway"/>
 <tile id="67" type="oneway"/>
 <tile id="68" type="ladder"/>
 <tile id="69" type="ladder"/>
 <tile id="70" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="71" type="breakable"/>
 <tile id="72" type="ice"/>
 <tile id="73" type="ice"/>
 <tile id="74" type="ice"/>
 <tile id="75" type="ice"/>
 <tile id="76" type="coin">
  <animation>
   <frame tileid="76" duration="200"/>
   <frame tileid="77" duration="90"/>
   <frame tileid="78" duration="90"/>
   <frame tileid="79" duration="90"/>
  </animation>
 </tile>
 <tile id="77" type="coin"/>
 <tile id="78" type="coin"/>
 <tile id="79" type="coin"/>
 <tile id="80" type="water">
  <animation>
   <frame tileid="80" duration="180"/>
   <frame tileid="81" duration="180"/>
   <frame tileid="82" duration="180"/>
   <frame tileid="83" duration="180"/>
  </animation>
 </tile>
 <tile id="81" type="water"/>
 <tile id="82" type="water"/>
 <tile id="83" type="water"/>
 <tile id="84" type="water">
  <animation>
   <frame tileid="84" duration="260"/>
   <frame tileid="85" duration="260"/>
   <frame tileid="86" duration="260"/>
   <frame tileid="87" duration="260"/>
  </animation>
 </tile>
 <tile id="85" type="water"/>
 <tile id="86" type="water"/>
 <tile id="87" type="water"/>
 <tile id="88" type="conveyor">
  <properties>
   <property name="speed" type="float" value="3"/>
  </properties>
  <animation>
   <frame tileid="88" duration="42"/>
   <frame tileid="89" duration="42"/>
   <frame tileid="90" duration="42"/>
   <frame tileid="91" duration="42"/>
  </animation>
 </tile>
 <tile id="89" type="conveyor">
  <properties>
   <property name="speed" type="float" value="3"/>
  </properties>
 </tile>
 <tile id="90" type="conveyor">
  <properties>
   <property name="speed" type="float" value="3"/>
  </properties>
 </tile>
 <tile id="91" type="conveyor">
  <properties>
   <property name="speed" type="float" value="3"/>
  </properties>
 </tile>
 <tile id="92" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-3"/>
  </properties>
  <animation>
   <frame tileid="92" duration="42"/>
   <frame tileid="93" duration="42"/>
   <frame tileid="94" duration="42"/>
   <frame tileid="95" duration="42"/>
  </animation>
 </tile>
 <tile id="93" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-3"/>
  </properties>
 </tile>
 <tile id="94" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-3"/>
  </properties>
 </tile>
 <tile id="95" type="conveyor">
  <properties>
   <property name="speed" type="float" value="-3"/>
  </properties>
 </tile>
</tileset>
