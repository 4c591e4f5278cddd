<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>sustained</Title>
    <Description>Loads the device for a chosen time, checks its output throughout, and shows how the rate moves.</Description>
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
    <Option>
      <DisplayName>Load</DisplayName>
      <Identifier>load</Identifier>
      <Role>SETTING</Role>
      <ArgumentPrefix>--set load=</ArgumentPrefix>
      <Menu>
        <Entry><Name>mixed</Name><Value>mixed</Value></Entry>
        <Entry><Name>arithmetic</Name><Value>arithmetic</Value></Entry>
        <Entry><Name>memory</Name><Value>memory</Value></Entry>
        <Entry><Name>burn</Name><Value>burn</Value></Entry>
      </Menu>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
