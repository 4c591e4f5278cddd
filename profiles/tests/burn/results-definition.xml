<?xml version="1.0"?>
<PhoronixTestSuite>
  <JsonResult>
    <Key>burn</Key>
    <Description>Burn rate over time</Description>
    <ResultScale>GFLOPS</ResultScale>
    <ResultProportion>HIB</ResultProportion>
  </JsonResult>
  <JsonResult>
    <Key>burn_kept</Key>
    <Description>Burn rate at the end, against the start</Description>
    <ResultScale>%</ResultScale>
    <ResultProportion>HIB</ResultProportion>
  </JsonResult>
  <JsonResult>
    <Key>burn_slowest_unit</Key>
    <Description>Slowest compute unit, against the median</Description>
    <ResultScale>%</ResultScale>
    <ResultProportion>HIB</ResultProportion>
  </JsonResult>
</PhoronixTestSuite>
