<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="creatures" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="creatures.png" width="128" height="48"/>
 <tile id="0" type="walker">
  <animation>
   <frame tileid="0" duration="120"/>
   <frame tileid="1" duration="120"/>
   <frame tileid="2" duration="120"/>
   <frame tileid="3" duration="120"/>
  </animation>
 </tile>
 <tile id="4" type="flyer">
  <animation>
   <frame tileid="4" duration="90"/>
   <frame tileid="5" duration="90"/>
   <frame tileid="6" duration="90"/>
   <frame tileid="7" duration="90"/>
  </animation>
 </tile>
 <tile id="8" type="hopper">
  <animation>
   <frame tileid="8" duration="280"/>
   <frame tileid="9" duration="280"/>
  </animation>
 </tile>
 <tile id="10" type="hopper-jump">
  <animation>
   <frame tileid="10" duration="140"/>
   <frame tileid="11" duration="140"/>
  </animation>
 </tile>
 <tile id="12" type="shooter">
  <animation>
   <frame tileid="12" duration="400"/>
   <frame tileid="13" duration="400"/>
  </animation>
 </tile>
 <tile id="14" type="shooter-fire">
  <animation>
   <frame tileid="14" duration="70"/>
   <frame tileid="15" duration="70"/>
  </animation>
 </tile>
 <tile id="16">
  <animation>
   <frame tileid="16" duration="200"/>
   <frame tileid="17" duration="200"/>
  </animation>
 </tile>
</tileset>
