<?xml version="1.0"?>
<PhoronixTestSuite>
  <SuiteInformation>
    <Title>health-standard</Title>
    <Version>1.0.0</Version>
    <Description>The tests of 'benchrun health --level standard'.</Description>
  </SuiteInformation>
  <Execute><Test>health-speed</Test></Execute>
  <Execute><Test>memory-test</Test><OptionSelect>duration = 30</OptionSelect></Execute>
  <Execute><Test>burn</Test><OptionSelect>duration = 80</OptionSelect></Execute>
  <Execute><Test>health-bus</Test></Execute>
</PhoronixTestSuite>
