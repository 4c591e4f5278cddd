<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>hierarchy</Title>
    <Description>Latency and bandwidth against size, the levels of cache that they show, and atomic adds.</Description>
    <Executable>benchrun-kernels</Executable>
    <ResultScale>GB/s</ResultScale>
    <Proportion>HIB</Proportion>
    <TimesToRun>5</TimesToRun>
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
