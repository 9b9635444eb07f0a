<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="crypt-decor" tilewidth="120" tileheight="144" tilecount="48" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" x="204" y="144" width="32" height="64">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="1" x="325" y="232" width="68" height="44">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="2" x="0" y="296" width="56" height="36">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="3" x="160" y="332" width="22" height="28">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="4" x="437" y="232" width="26" height="40">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="5" x="393" y="232" width="44" height="44">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="6" x="104" y="144" width="100" height="72">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="7" x="204" y="332" width="44" height="22">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="8" x="152" y="296" width="44" height="32">
  <image source="decor.png" width="512" height="364"/>
  <animation>
   <frame tileid="8" duration="140"/>
   <frame tileid="9" duration="140"/>
   <frame tileid="10" duration="140"/>
   <frame tileid="11" duration="140"/>
  </animation>
 </tile>
 <tile id="9" x="196" y="296" width="44" height="32">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="10" x="240" y="296" width="44" height="32">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="11" x="284" y="296" width="44" height="32">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="12" x="248" y="332" width="20" height="22">
  <image source="decor.png" width="512" height="364"/>
  <animation>
   <frame tileid="12" duration="140"/>
   <frame tileid="13" duration="140"/>
   <frame tileid="14" duration="140"/>
   <frame tileid="15" duration="140"/>
  </animation>
 </tile>
 <tile id="13" x="268" y="332" width="20" height="22">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="14" x="288" y="332" width="20" height="22">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="15" x="308" y="332" width="20" height="22">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="16" x="56" y="296" width="24" height="34">
  <image source="decor.png" width="512" height="364"/>
  <animation>
   <frame tileid="16" duration="140"/>
   <frame tileid="17" duration="140"/>
   <frame tileid="18" duration="140"/>
   <frame tileid="19" duration="140"/>
  </animation>
 </tile>
 <tile id="17" x="80" y="296" width="24" height="34">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="18" x="104" y="296" width="24" height="34">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="19" x="128" y="296" width="24" height="34">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="20" x="236" y="144" width="48" height="64">
  <image source="decor.png" width="512" height="364"/>
  <animation>
   <frame tileid="20" duration="140"/>
   <frame tileid="21" duration="140"/>
   <frame tileid="22" duration="140"/>
   <frame tileid="23" duration="140"/>
  </animation>
 </tile>
 <tile id="21" x="284" y="144" width="48" height="64">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="22" x="332" y="144" width="48" height="64">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="23" x="380" y="144" width="48" height="64">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="24" x="0" y="144" width="52" height="88">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="25" x="52" y="144" width="52" height="88">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="26" x="216" y="232" width="56" height="56">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="27" x="240" y="0" width="104" height="104">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="28" x="428" y="144" width="72" height="64">
  <image source="decor.png" width="512" height="364"/>
  <animation>
   <frame tileid="28" duration="280"/>
   <frame tileid="29" duration="280"/>
   <frame tileid="30" duration="280"/>
   <frame tileid="31" duration="280"/>
  </animation>
 </tile>
 <tile id="29" x="0" y="232" width="72" height="64">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="30" x="72" y="232" width="72" height="64">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="31" x="144" y="232" width="72" height="64">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="32" x="328" y="296" width="40" height="32">
  <image source="decor.png" width="512" height="364"/>
  <animation>
   <frame tileid="32" duration="280"/>
   <frame tileid="33" duration="280"/>
   <frame tileid="34" duration="280"/>
   <frame tileid="35" duration="280"/>
  </animation>
 </tile>
 <tile id="33" x="368" y="296" width="40" height="32">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="34" x="408" y="296" width="40" height="32">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="35" x="448" y="296" width="40" height="32">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="36" x="0" y="332" width="40" height="32">
  <image source="decor.png" width="512" height="364"/>
  <animation>
   <frame tileid="36" duration="280"/>
   <frame tileid="37" duration="280"/>
   <frame tileid="38" duration="280"/>
   <frame tileid="39" duration="280"/>
  </animation>
 </tile>
 <tile id="37" x="40" y="332" width="40" height="32">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="38" x="80" y="332" width="40" height="32">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="39" x="120" y="332" width="40" height="32">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="40" x="344" y="0" width="96" height="96">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="41" x="440" y="0" width="28" height="96">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="42" x="463" y="232" width="28" height="40">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="43" x="182" y="332" width="22" height="26">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="44" x="272" y="232" width="5" height="48">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="45" x="0" y="0" width="120" height="144">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="46" x="120" y="0" width="120" height="144">
  <image source="decor.png" width="512" height="364"/>
 </tile>
 <tile id="47" x="277" y="232" width="48" height="48">
  <image source="decor.png" width="512" height="364"/>
 </tile>
</tileset>
