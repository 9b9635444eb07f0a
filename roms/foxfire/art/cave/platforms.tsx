<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="platforms" tilewidth="48" tileheight="16" tilecount="2" columns="2">
 <image source="platforms.png" width="96" height="16"/>
</tileset>
