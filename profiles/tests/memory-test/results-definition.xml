<?xml version="1.0"?>
<PhoronixTestSuite>
  <JsonResult>
    <Key>memtest_write</Key>
    <Description>Writing patterns</Description>
    <ResultScale>GB/s</ResultScale>
    <ResultProportion>HIB</ResultProportion>
  </JsonResult>
  <JsonResult>
    <Key>memtest_read</Key>
    <Description>Reading and comparing patterns</Description>
    <ResultScale>GB/s</ResultScale>
    <ResultProportion>HIB</ResultProportion>
  </JsonResult>
  <JsonResult>
    <Key>memtest_share</Key>
    <Description>Share of the free memory that was tested</Description>
    <ResultScale>%</ResultScale>
    <ResultProportion>HIB</ResultProportion>
  </JsonResult>
</PhoronixTestSuite>
