<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="nave-decor" tilewidth="160" tileheight="192" tilecount="55" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" x="108" y="412" width="32" height="64">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="1" x="48" y="556" width="44" height="32">
  <image source="decor.png" width="512" height="602"/>
  <animation>
   <frame tileid="1" duration="140"/>
   <frame tileid="2" duration="140"/>
   <frame tileid="3" duration="140"/>
   <frame tileid="4" duration="140"/>
  </animation>
 </tile>
 <tile id="2" x="92" y="556" width="44" height="32">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="3" x="136" y="556" width="44" height="32">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="4" x="180" y="556" width="44" height="32">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="5" x="376" y="556" width="20" height="22">
  <image source="decor.png" width="512" height="602"/>
  <animation>
   <frame tileid="5" duration="140"/>
   <frame tileid="6" duration="140"/>
   <frame tileid="7" duration="140"/>
   <frame tileid="8" duration="140"/>
  </animation>
 </tile>
 <tile id="6" x="396" y="556" width="20" height="22">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="7" x="416" y="556" width="20" height="22">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="8" x="436" y="556" width="20" height="22">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="9" x="449" y="492" width="24" height="34">
  <image source="decor.png" width="512" height="602"/>
  <animation>
   <frame tileid="9" duration="140"/>
   <frame tileid="10" duration="140"/>
   <frame tileid="11" duration="140"/>
   <frame tileid="12" duration="140"/>
  </animation>
 </tile>
 <tile id="10" x="473" y="492" width="24" height="34">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="11" x="0" y="556" width="24" height="34">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="12" x="24" y="556" width="24" height="34">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="13" x="140" y="412" width="48" height="64">
  <image source="decor.png" width="512" height="602"/>
  <animation>
   <frame tileid="13" duration="140"/>
   <frame tileid="14" duration="140"/>
   <frame tileid="15" duration="140"/>
   <frame tileid="16" duration="140"/>
  </animation>
 </tile>
 <tile id="14" x="188" y="412" width="48" height="64">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="15" x="236" y="412" width="48" height="64">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="16" x="284" y="412" width="48" height="64">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="17" x="408" y="192" width="52" height="88">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="18" x="172" y="492" width="5" height="48">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="19" x="0" y="192" width="56" height="136">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="20" x="56" y="192" width="56" height="136">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="21" x="112" y="192" width="56" height="136">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="22" x="332" y="412" width="28" height="64">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="23" x="168" y="192" width="132" height="132">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="24" x="272" y="0" width="120" height="144">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="25" x="392" y="0" width="120" height="144">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="26" x="0" y="0" width="32" height="192">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="27" x="312" y="192" width="32" height="96">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="28" x="360" y="412" width="32" height="64">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="29" x="128" y="0" width="144" height="152">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="30" x="320" y="556" width="56" height="28">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="31" x="320" y="328" width="36" height="80">
  <image source="decor.png" width="512" height="602"/>
  <animation>
   <frame tileid="31" duration="280"/>
   <frame tileid="32" duration="280"/>
   <frame tileid="33" duration="280"/>
   <frame tileid="34" duration="280"/>
  </animation>
 </tile>
 <tile id="32" x="356" y="328" width="36" height="80">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="33" x="392" y="328" width="36" height="80">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="34" x="428" y="328" width="36" height="80">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="35" x="464" y="328" width="36" height="80">
  <image source="decor.png" width="512" height="602"/>
  <animation>
   <frame tileid="35" duration="280"/>
   <frame tileid="36" duration="280"/>
   <frame tileid="37" duration="280"/>
   <frame tileid="38" duration="280"/>
  </animation>
 </tile>
 <tile id="36" x="0" y="412" width="36" height="80">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="37" x="36" y="412" width="36" height="80">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="38" x="72" y="412" width="36" height="80">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="39" x="0" y="328" width="80" height="84">
  <image source="decor.png" width="512" height="602"/>
  <animation>
   <frame tileid="39" duration="140"/>
   <frame tileid="40" duration="140"/>
   <frame tileid="41" duration="140"/>
   <frame tileid="42" duration="140"/>
  </animation>
 </tile>
 <tile id="40" x="80" y="328" width="80" height="84">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="41" x="160" y="328" width="80" height="84">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="42" x="240" y="328" width="80" height="84">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="43" x="0" y="492" width="160" height="64">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="44" x="0" y="590" width="64" height="12">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="45" x="160" y="492" width="12" height="64">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="46" x="300" y="192" width="12" height="104">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="47" x="224" y="556" width="96" height="32">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="48" x="225" y="492" width="56" height="44">
  <image source="decor.png" width="512" height="602"/>
  <animation>
   <frame tileid="48" duration="140"/>
   <frame tileid="49" duration="140"/>
   <frame tileid="50" duration="140"/>
   <frame tileid="51" duration="140"/>
  </animation>
 </tile>
 <tile id="49" x="281" y="492" width="56" height="44">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="50" x="337" y="492" width="56" height="44">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="51" x="393" y="492" width="56" height="44">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="52" x="32" y="0" width="96" height="160">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="53" x="344" y="192" width="64" height="96">
  <image source="decor.png" width="512" height="602"/>
 </tile>
 <tile id="54" x="177" y="492" width="48" height="48">
  <image source="decor.png" width="512" height="602"/>
 </tile>
</tileset>
