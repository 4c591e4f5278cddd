<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>health-speed</Title>
    <Description>The peaks that tell a slow card from a sound one, in one process: arithmetic, matrix units and memory.</Description>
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
