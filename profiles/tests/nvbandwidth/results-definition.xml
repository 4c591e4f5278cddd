<?xml version="1.0"?>
<PhoronixTestSuite>
  <ResultsParser>
    <FileFormat>nvbandwidth</FileFormat>
    <UnsupportedHint>Cannot run here:</UnsupportedHint>
  </ResultsParser>
</PhoronixTestSuite>
