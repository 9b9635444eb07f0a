<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="garden-decor" tilewidth="144" tileheight="124" tilecount="31" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" x="296" y="0" width="124" height="96">
  <image source="decor.png" width="512" height="456"/>
  <animation>
   <frame tileid="0" duration="280"/>
   <frame tileid="1" duration="280"/>
   <frame tileid="2" duration="280"/>
   <frame tileid="3" duration="280"/>
  </animation>
 </tile>
 <tile id="1" x="0" y="124" width="124" height="96">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="2" x="124" y="124" width="124" height="96">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="3" x="248" y="124" width="124" height="96">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="4" x="48" y="0" width="116" height="112">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="5" x="264" y="316" width="80" height="68">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="6" x="396" y="392" width="28" height="28">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="7" x="164" y="0" width="64" height="112">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="8" x="288" y="220" width="64" height="88">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="9" x="228" y="0" width="68" height="100">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="10" x="0" y="0" width="48" height="124">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="11" x="416" y="316" width="60" height="44">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="12" x="0" y="392" width="64" height="40">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="13" x="424" y="392" width="44" height="26">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="14" x="352" y="392" width="44" height="36">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="15" x="352" y="220" width="88" height="76">
  <image source="decor.png" width="512" height="456"/>
  <animation>
   <frame tileid="15" duration="140"/>
   <frame tileid="16" duration="140"/>
   <frame tileid="17" duration="140"/>
   <frame tileid="18" duration="140"/>
  </animation>
 </tile>
 <tile id="16" x="0" y="316" width="88" height="76">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="17" x="88" y="316" width="88" height="76">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="18" x="176" y="316" width="88" height="76">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="19" x="0" y="220" width="144" height="96">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="20" x="144" y="220" width="144" height="96">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="21" x="64" y="392" width="128" height="40">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="22" x="192" y="392" width="80" height="40">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="23" x="376" y="316" width="40" height="60">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="24" x="0" y="432" width="52" height="24">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="25" x="272" y="392" width="80" height="40">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="26" x="344" y="316" width="32" height="64">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="27" x="52" y="432" width="20" height="22">
  <image source="decor.png" width="512" height="456"/>
  <animation>
   <frame tileid="27" duration="140"/>
   <frame tileid="28" duration="140"/>
   <frame tileid="29" duration="140"/>
   <frame tileid="30" duration="140"/>
  </animation>
 </tile>
 <tile id="28" x="72" y="432" width="20" height="22">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="29" x="92" y="432" width="20" height="22">
  <image source="decor.png" width="512" height="456"/>
 </tile>
 <tile id="30" x="112" y="432" width="20" height="22">
  <image source="decor.png" width="512" height="456"/>
 </tile>
</tileset>
