<?xml version="1.0"?>
<PhoronixTestSuite>
  <JsonResult>
    <Key>arithmetic</Key>
    <From>sustained_arithmetic</From>
    <Description>FP32 rate over time</Description>
    <ResultScale>GFLOPS</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <When>load=arithmetic,mixed</When>
  </JsonResult>
  <JsonResult>
    <Key>arithmetic_kept</Key>
    <From>sustained_arithmetic_kept</From>
    <Description>FP32 rate at the end, against the start</Description>
    <ResultScale>%</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <When>load=arithmetic,mixed</When>
  </JsonResult>
  <JsonResult>
    <Key>memory</Key>
    <From>sustained_memory</From>
    <Description>Memory copy over time</Description>
    <ResultScale>GB/s</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <When>load=memory,mixed</When>
  </JsonResult>
  <JsonResult>
    <Key>memory_kept</Key>
    <From>sustained_memory_kept</From>
    <Description>Memory copy at the end, against the start</Description>
    <ResultScale>%</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <When>load=memory,mixed</When>
  </JsonResult>
  <JsonResult>
    <Key>burn</Key>
    <Description>Burn rate over time</Description>
    <ResultScale>GFLOPS</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <When>load=burn</When>
  </JsonResult>
  <JsonResult>
    <Key>burn_kept</Key>
    <Description>Burn rate at the end, against the start</Description>
    <ResultScale>%</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <When>load=burn</When>
  </JsonResult>
  <JsonResult>
    <Key>burn_slowest_unit</Key>
    <Description>Slowest compute unit, against the median</Description>
    <ResultScale>%</ResultScale>
    <ResultProportion>HIB</ResultProportion>
    <When>load=burn</When>
  </JsonResult>
</PhoronixTestSuite>
