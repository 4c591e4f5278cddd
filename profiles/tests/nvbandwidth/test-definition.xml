<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>nvbandwidth</Title>
    <Description>NVIDIA's nvbandwidth: the rates and latencies between a GPU, the host and the other GPUs.</Description>
    <Executable>run.sh</Executable>
    <TimesToRun>3</TimesToRun>
    <Timeout>3600</Timeout>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
    <SupportedPlatforms>Linux</SupportedPlatforms>
    <RequiresDevice>cuda</RequiresDevice>
    <SystemDependencies>nvbandwidth</SystemDependencies>
    <InstallHint>Build https://github.com/NVIDIA/nvbandwidth and put nvbandwidth on PATH.</InstallHint>
    <ProjectURL>https://github.com/NVIDIA/nvbandwidth</ProjectURL>
  </TestProfile>
  <TestSettings>
    <Option>
      <DisplayName>GPUs</DisplayName>
      <Identifier>gpus</Identifier>
      <Role>SETTING</Role>
      <Menu>
        <Entry>
          <Name>All</Name>
          <Value>all</Value>
        </Entry>
        <Entry>
          <Name>Chosen</Name>
          <Value>chosen</Value>
        </Entry>
      </Menu>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
