<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="144" tileheight="124" tilecount="32" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="96" height="96" source="props/arch.png"/>
 </tile>
 <tile id="1">
  <image width="44" height="32" source="props/candles1.png"/>
  <animation>
   <frame tileid="1" duration="140"/>
   <frame tileid="2" duration="140"/>
   <frame tileid="3" duration="140"/>
   <frame tileid="4" duration="140"/>
  </animation>
 </tile>
 <tile id="2">
  <image width="44" height="32" source="props/candles2.png"/>
 </tile>
 <tile id="3">
  <image width="44" height="32" source="props/candles3.png"/>
 </tile>
 <tile id="4">
  <image width="44" height="32" source="props/candles4.png"/>
 </tile>
 <tile id="5">
  <image width="28" height="96" source="props/column.png"/>
 </tile>
 <tile id="6">
  <image width="40" height="32" source="props/fungi.png"/>
 </tile>
 <tile id="7">
  <image width="72" height="64" source="props/fungi-big.png"/>
 </tile>
 <tile id="8">
  <image width="40" height="32" source="props/fungi-pink.png"/>
 </tile>
 <tile id="9">
  <image width="56" height="56" source="props/roots.png"/>
 </tile>
 <tile id="10">
  <image width="24" height="34" source="props/sconce.png"/>
 </tile>
 <tile id="11">
  <image width="52" height="88" source="props/statue-knight.png"/>
 </tile>
 <tile id="12">
  <image width="68" height="100" source="props/bluebell.png"/>
 </tile>
 <tile id="13">
  <image width="116" height="112" source="props/boot-house.png"/>
 </tile>
 <tile id="14">
  <image width="44" height="26" source="props/bush.png"/>
 </tile>
 <tile id="15">
  <image width="144" height="96" source="props/cloister.png"/>
 </tile>
 <tile id="16">
  <image width="64" height="88" source="props/cosmos.png"/>
 </tile>
 <tile id="17">
  <image width="64" height="112" source="props/daisy.png"/>
 </tile>
 <tile id="18">
  <image width="60" height="44" source="props/fern.png"/>
 </tile>
 <tile id="19">
  <image width="88" height="76" source="props/fountain1.png"/>
  <animation>
   <frame tileid="19" duration="140"/>
   <frame tileid="20" duration="140"/>
   <frame tileid="21" duration="140"/>
   <frame tileid="22" duration="140"/>
  </animation>
 </tile>
 <tile id="20">
  <image width="88" height="76" source="props/fountain2.png"/>
 </tile>
 <tile id="21">
  <image width="88" height="76" source="props/fountain3.png"/>
 </tile>
 <tile id="22">
  <image width="88" height="76" source="props/fountain4.png"/>
 </tile>
 <tile id="23">
  <image width="48" height="124" source="props/foxglove.png"/>
 </tile>
 <tile id="24">
  <image width="32" height="64" source="props/ivy.png"/>
 </tile>
 <tile id="25">
  <image width="40" height="60" source="props/lamp-post.png"/>
 </tile>
 <tile id="26">
  <image width="128" height="40" source="props/lantern-string.png"/>
 </tile>
 <tile id="27">
  <image width="64" height="40" source="props/rose-bush.png"/>
 </tile>
 <tile id="28">
  <image width="80" height="68" source="props/spool-stall.png"/>
 </tile>
 <tile id="29">
  <image width="124" height="96" source="props/teapot-house.png"/>
 </tile>
 <tile id="30">
  <image width="44" height="36" source="props/toadstools.png"/>
 </tile>
 <tile id="31" type="gate">
  <image width="16" height="48" source="props/gate.png"/>
 </tile>
</tileset>
