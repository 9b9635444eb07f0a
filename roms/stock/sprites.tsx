<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="sprites" tilewidth="16" tileheight="16" tilecount="112" columns="8">
 <image source="sprites.png" width="128" height="224"/>
 <tile id="0" type="hero">
  <animation>
   <frame tileid="0" duration="500"/>
   <frame tileid="1" duration="400"/>
   <frame tileid="0" duration="500"/>
   <frame tileid="1" duration="400"/>
   <frame tileid="0" duration="300"/>
   <frame tileid="2" duration="120"/>
   <frame tileid="0" duration="200"/>
   <frame tileid="1" duration="400"/>
  </animation>
 </tile>
 <tile id="3" type="hero-run">
  <animation>
   <frame tileid="3" duration="75"/>
   <frame tileid="4" duration="75"/>
   <frame tileid="5" duration="75"/>
   <frame tileid="6" duration="75"/>
   <frame tileid="7" duration="75"/>
   <frame tileid="8" duration="75"/>
  </animation>
 </tile>
 <tile id="9" type="hero-jump"/>
 <tile id="10" type="hero-fall"/>
 <tile id="11" type="hero-skid"/>
 <tile id="12" type="hero-climb">
  <animation>
   <frame tileid="12" duration="160"/>
   <frame tileid="13" duration="160"/>
  </animation>
 </tile>
 <tile id="14" type="hero-swim">
  <animation>
   <frame tileid="14" duration="150"/>
   <frame tileid="15" duration="150"/>
   <frame tileid="16" duration="150"/>
  </animation>
 </tile>
 <tile id="17" type="hero-wall"/>
 <tile id="18" type="hero-dash"/>
 <tile id="19" type="hero-hurt"/>
 <tile id="20" type="hero-push">
  <animation>
   <frame tileid="20" duration="220"/>
   <frame tileid="21" duration="220"/>
  </animation>
 </tile>
 <tile id="22" type="hero-win">
  <animation>
   <frame tileid="22" duration="260"/>
   <frame tileid="23" duration="260"/>
  </animation>
 </tile>
 <tile id="24" type="coin">
  <animation>
   <frame tileid="24" duration="200"/>
   <frame tileid="25" duration="90"/>
   <frame tileid="26" duration="90"/>
   <frame tileid="27" duration="90"/>
  </animation>
 </tile>
 <tile id="28" type="heart">
  <animation>
   <frame tileid="28" duration="500"/>
   <frame tileid="29" duration="140"/>
   <frame tileid="28" duration="140"/>
   <frame tileid="29" duration="140"/>
  </animation>
 </tile>
 <tile id="30" type="key"/>
 <tile id="31" type="switch"/>
 <tile id="32" type="switch-on"/>
 <tile id="33" type="gate"/>
 <tile id="34" type="spring"/>
 <tile id="35" type="spring-up"/>
 <tile id="36" type="crate"/>
 <tile id="37" type="breakable"/>
 <tile id="38" type="platform"/>
 <tile id="39" type="crumble"/>
 <tile id="40" type="checkpoint"/>
 <tile id="41" type="checkpoint-on">
  <animation>
   <frame tileid="41" duration="140"/>
   <frame tileid="42" duration="140"/>
   <frame tileid="43" duration="140"/>
  </animation>
 </tile>
 <tile id="44" type="sign"/>
 <tile id="45" type="spawner">
  <animation>
   <frame tileid="45" duration="140"/>
   <frame tileid="46" duration="140"/>
   <frame tileid="47" duration="140"/>
  </animation>
 </tile>
 <tile id="48" type="spikes"/>
 <tile id="49" type="walker">
  <animation>
   <frame tileid="49" duration="130"/>
   <frame tileid="50" duration="130"/>
   <frame tileid="51" duration="130"/>
   <frame tileid="52" duration="130"/>
  </animation>
 </tile>
 <tile id="53" type="hopper">
  <animation>
   <frame tileid="53" duration="320"/>
   <frame tileid="54" duration="320"/>
  </animation>
 </tile>
 <tile id="55" type="hopper-jump">
  <animation>
   <frame tileid="55" duration="120"/>
   <frame tileid="56" duration="120"/>
  </animation>
 </tile>
 <tile id="57" type="flyer">
  <animation>
   <frame tileid="57" duration="60"/>
   <frame tileid="58" duration="60"/>
   <frame tileid="59" duration="60"/>
   <frame tileid="60" duration="60"/>
  </animation>
 </tile>
 <tile id="61" type="shooter">
  <animation>
   <frame tileid="61" duration="380"/>
   <frame tileid="62" duration="380"/>
  </animation>
 </tile>
 <tile id="63" type="shooter-fire">
  <animation>
   <frame tileid="63" duration="120"/>
   <frame tileid="64" duration="120"/>
  </animation>
 </tile>
 <tile id="65" type="chaser">
  <animation>
   <frame tileid="65" duration="90"/>
   <frame tileid="66" duration="90"/>
   <frame tileid="67" duration="90"/>
   <frame tileid="68" duration="90"/>
  </animation>
 </tile>
 <tile id="69" type="puff">
  <animation>
   <frame tileid="69" duration="80"/>
   <frame tileid="70" duration="80"/>
   <frame tileid="71" duration="80"/>
   <frame tileid="72" duration="80"/>
  </animation>
 </tile>
 <tile id="73" type="saw">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="73" duration="50"/>
   <frame tileid="74" duration="50"/>
   <frame tileid="75" duration="50"/>
  </animation>
 </tile>
 <tile id="80" type="hero-crouch">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="81" type="hero-crawl">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="81" duration="160"/>
   <frame tileid="82" duration="160"/>
  </animation>
 </tile>
 <tile id="83" type="hero-hang">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="84" type="hero-attack">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="84" duration="80"/>
   <frame tileid="85" duration="80"/>
   <frame tileid="86" duration="80"/>
  </animation>
 </tile>
 <tile id="87" type="hero-attack2">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="87" duration="80"/>
   <frame tileid="88" duration="80"/>
   <frame tileid="89" duration="80"/>
  </animation>
 </tile>
 <tile id="90" type="hero-attack3">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="90" duration="80"/>
   <frame tileid="91" duration="80"/>
   <frame tileid="92" duration="80"/>
  </animation>
 </tile>
 <tile id="93" type="hero-attack-up">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="93" duration="80"/>
   <frame tileid="94" duration="80"/>
   <frame tileid="95" duration="80"/>
  </animation>
 </tile>
 <tile id="96" type="hero-attack-down">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="96" duration="80"/>
   <frame tileid="97" duration="80"/>
   <frame tileid="98" duration="80"/>
  </animation>
 </tile>
 <tile id="99" type="slash">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="99" duration="50"/>
   <frame tileid="100" duration="50"/>
   <frame tileid="101" duration="50"/>
  </animation>
 </tile>
 <tile id="102" type="upgrade">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="102" duration="130"/>
   <frame tileid="103" duration="130"/>
   <frame tileid="104" duration="130"/>
   <frame tileid="105" duration="130"/>
  </animation>
 </tile>
 <tile id="106" type="savepoint">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="107" type="savepoint-on">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="107" duration="160"/>
   <frame tileid="108" duration="160"/>
   <frame tileid="109" duration="160"/>
  </animation>
 </tile>
 <tile id="110" type="mace">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="111" type="chain">
  <properties>
   <property name="since" type="int" value="2"/>
  </properties>
 </tile>
</tileset>
