<?xml version="1.0"?>
<PhoronixTestSuite>
  <SuiteInformation>
    <Title>full-suite</Title>
    <Version>1.0.0</Version>
    <Description>Every built-in test. The tensor cores need --api cuda.</Description>
    <Api>opencl</Api>
  </SuiteInformation>
  <Execute><Test>clpeak-style</Test></Execute>
  <Execute><Test>cl-mem-style</Test></Execute>
  <Execute><Test>projectphysx-style</Test></Execute>
  <Execute><Test>shoc-style</Test></Execute>
  <Execute><Test>stream</Test></Execute>
  <Execute><Test>stream</Test><Mode>BATCH</Mode><OptionSelect>precision = single</OptionSelect></Execute>
  <Execute><Test>hierarchy</Test></Execute>
  <Execute><Test>tensor</Test></Execute>
  <Execute><Test>apps</Test></Execute>
</PhoronixTestSuite>
