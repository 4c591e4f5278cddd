<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>memory-test</Title>
    <Description>Tests nearly all free memory with patterns at nearly full bandwidth, and names the bits and addresses that fail.</Description>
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
      <DefaultValue>30</DefaultValue>
    </Option>
    <Option>
      <DisplayName>MiB at most</DisplayName>
      <Identifier>mib</Identifier>
      <Role>SETTING</Role>
      <ArgumentPrefix>--set mib=</ArgumentPrefix>
      <DefaultValue>all</DefaultValue>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
