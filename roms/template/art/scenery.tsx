<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="scenery" tilewidth="16" tileheight="16" tilecount="176" columns="16">
 <image source="scenery.png" width="256" height="176"/>
 <tile id="96">
  <animation>
   <frame tileid="96" duration="320"/>
   <frame tileid="97" duration="320"/>
   <frame tileid="98" duration="320"/>
   <frame tileid="99" duration="320"/>
  </animation>
 </tile>
 <tile id="100">
  <animation>
   <frame tileid="100" duration="340"/>
   <frame tileid="101" duration="340"/>
   <frame tileid="102" duration="340"/>
   <frame tileid="103" duration="340"/>
  </animation>
 </tile>
 <tile id="104">
  <animation>
   <frame tileid="104" duration="300"/>
   <frame tileid="105" duration="300"/>
   <frame tileid="106" duration="300"/>
   <frame tileid="107" duration="300"/>
  </animation>
 </tile>
 <tile id="108">
  <animation>
   <frame tileid="108" duration="380"/>
   <frame tileid="109" duration="380"/>
   <frame tileid="110" duration="380"/>
   <frame tileid="111" duration="380"/>
  </animation>
 </tile>
 <tile id="120">
  <animation>
   <frame tileid="120" duration="110"/>
   <frame tileid="121" duration="110"/>
   <frame tileid="122" duration="110"/>
   <frame tileid="123" duration="110"/>
  </animation>
 </tile>
 <tile id="124">
  <animation>
   <frame tileid="124" duration="140"/>
   <frame tileid="125" duration="140"/>
   <frame tileid="126" duration="140"/>
   <frame tileid="127" duration="140"/>
  </animation>
 </tile>
 <tile id="131">
  <animation>
   <frame tileid="131" duration="400"/>
   <frame tileid="132" duration="400"/>
   <frame tileid="133" duration="400"/>
   <frame tileid="134" duration="400"/>
  </animation>
 </tile>
</tileset>
