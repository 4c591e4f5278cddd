<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>burn</Title>
    <Description>Takes the device to its power limit, checks every launch exactly, and names a compute unit that errs or lags.</Description>
    <Executable>benchrun-kernels</Executable>
    <TimesToRun>1</TimesToRun>
    <!-- Past the longest duration, a day. The program gives up by itself when the device stops answering. -->
    <Timeout>87300</Timeout>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
    <RequiresDevice>opencl, cuda</RequiresDevice>
  </TestProfile>
  <TestSettings>
    <Default>
      <Arguments>run</Arguments>
    </Default>
    <Option>
      <DisplayName>Seconds</DisplayName>
      <Identifier>duration</Identifier>
      <Role>SETTING</Role>
      <ArgumentPrefix>--set duration=</ArgumentPrefix>
      <DefaultValue>60</DefaultValue>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
