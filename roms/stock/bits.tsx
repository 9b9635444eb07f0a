<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="bits" tilewidth="8" tileheight="8" tilecount="16" columns="8">
 <image source="bits.png" width="64" height="16"/>
 <tile id="0" type="shot">
  <animation>
   <frame tileid="0" duration="70"/>
   <frame tileid="1" duration="70"/>
  </animation>
 </tile>
 <tile id="2" type="bolt">
  <animation>
   <frame tileid="2" duration="80"/>
   <frame tileid="3" duration="80"/>
  </animation>
 </tile>
 <tile id="4" type="dust">
  <animation>
   <frame tileid="4" duration="80"/>
   <frame tileid="5" duration="80"/>
   <frame tileid="6" duration="80"/>
   <frame tileid="7" duration="80"/>
  </animation>
 </tile>
 <tile id="8" type="spark">
  <animation>
   <frame tileid="8" duration="60"/>
   <frame tileid="9" duration="60"/>
   <frame tileid="10" duration="60"/>
   <frame tileid="11" duration="60"/>
  </animation>
 </tile>
 <tile id="12" type="debris"/>
 <tile id="13" type="drop"/>
</tileset>
