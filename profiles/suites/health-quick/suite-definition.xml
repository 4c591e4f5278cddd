<?xml version="1.0"?>
<PhoronixTestSuite>
  <SuiteInformation>
    <Title>health-quick</Title>
    <Version>1.0.0</Version>
    <Description>The tests of 'benchrun health --level quick'.</Description>
  </SuiteInformation>
  <Execute><Test>health-speed</Test></Execute>
  <Execute><Test>memory-test</Test><OptionSelect>duration = 1</OptionSelect></Execute>
  <Execute><Test>burn</Test><OptionSelect>duration = 4</OptionSelect></Execute>
  <Execute><Test>health-bus</Test></Execute>
</PhoronixTestSuite>
