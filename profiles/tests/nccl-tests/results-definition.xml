<?xml version="1.0"?>
<PhoronixTestSuite>
  <ResultsParser>
    <FileFormat>nccl-tests</FileFormat>
    <UnsupportedHint>Cannot run here:</UnsupportedHint>
  </ResultsParser>
</PhoronixTestSuite>
