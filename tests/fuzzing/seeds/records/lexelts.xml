<lexelt item="bank" snum="2" xml:lang="en"><sense s="river"><instance id="1">We sat on the <head>bank</head> &amp; ate.</instance></sense>
<instance id="2"><answer senseid="money"/><context>The <b>banks</b> closed.</context></instance></lexelt>
