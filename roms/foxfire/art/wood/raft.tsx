<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="raft" tilewidth="48" tileheight="9" tilecount="1" columns="1">
 <image source="raft.png" width="48" height="9"/>
</tileset>
