<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>health-bus</Title>
    <Description>Pinned transfers to the device and back.</Description>
    <Executable>benchrun-kernels</Executable>
    <TimesToRun>1</TimesToRun>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
    <RequiresDevice>opencl, cuda</RequiresDevice>
  </TestProfile>
  <TestSettings>
    <Default>
      <Arguments>run</Arguments>
    </Default>
  </TestSettings>
</PhoronixTestSuite>
