<?xml version="1.0"?>
<PhoronixTestSuite>
  <JsonResult>
    <Key>upload_pinned</Key>
    <Description>Pinned upload</Description>
    <ResultScale>GB/s</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <Quantity>upload-pinned</Quantity>
  </JsonResult>
  <JsonResult>
    <Key>download_pinned</Key>
    <Description>Pinned download</Description>
    <ResultScale>GB/s</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <Quantity>download-pinned</Quantity>
  </JsonResult>
</PhoronixTestSuite>
