<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="machines" tilewidth="48" tileheight="48" tilecount="4" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="48" height="16" source="lift.png"/>
 </tile>
 <tile id="1">
  <image width="32" height="32" source="press.png"/>
 </tile>
 <tile id="2">
  <image width="16" height="48" source="gate.png"/>
 </tile>
 <tile id="3">
  <image width="48" height="16" source="hatch.png"/>
 </tile>
</tileset>
