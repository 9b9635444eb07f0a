<tileset name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
 <image source="t.png" width="16" height="8"/>
 <tile id="0" type="solid"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup></tile>
 <tile id="1"><animation><frame tileid="0" duration="50"/><frame tileid="1" duration="100"/></animation></tile>
</tileset>
