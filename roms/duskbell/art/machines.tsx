<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="machines" tilewidth="48" tileheight="48" tilecount="6" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="garden/gate.png" width="16" height="48"/>
 </tile>
 <tile id="1">
  <image source="crypt/gate.png" width="16" height="48"/>
 </tile>
 <tile id="2">
  <image source="nave/gate.png" width="16" height="48"/>
 </tile>
 <tile id="3">
  <image source="crypt/crumble.png" width="48" height="10"/>
 </tile>
 <tile id="4">
  <image source="nave/crumble.png" width="48" height="10"/>
 </tile>
 <tile id="5">
  <image source="nave/lift.png" width="48" height="10"/>
 </tile>
</tileset>
