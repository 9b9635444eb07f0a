<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tall" tilewidth="16" tileheight="32" tilecount="8" columns="8">
 <image source="tall.png" width="128" height="32"/>
 <tile id="0" type="door"/>
 <tile id="1" type="door-locked"/>
 <tile id="2" type="goal">
  <animation>
   <frame tileid="2" duration="110"/>
   <frame tileid="3" duration="110"/>
   <frame tileid="4" duration="110"/>
   <frame tileid="5" duration="110"/>
   <frame tileid="6" duration="110"/>
   <frame tileid="7" duration="110"/>
  </animation>
 </tile>
</tileset>
