# The library of results: model, store, analysis and formats. It knows nothing of running.

# For each NAME, one of the sources defines br_format_NAME. Help lists them in this order.
formats = [
  'babelstream', 'cl-mem', 'clpeak', 'clpeak-csv', 'clpeak-json', 'clpeak-xml', 'csv', 'csv-long',
  'csv-trials', 'google-benchmark', 'html', 'hyperfine', 'json', 'junit', 'latex', 'markdown',
  'nccl-tests', 'nvbandwidth', 'nvbandwidth-json', 'opencl-benchmark', 'pdf', 'png', 'pts-console',
  'pts-json', 'shoc-csv', 'shoc-driver', 'shoc-program', 'spec', 'stream', 'stream-fpga',
  'svg', 'text', 'xml',
]

sources = [
  'analysis/annotations.c', 'analysis/anonymize.c', 'analysis/audit-rates.c', 'analysis/audit-rows.c', 'analysis/audit.c',
  'analysis/clues.c', 'analysis/compare.c',
  'analysis/coverage.c', 'analysis/device-limits.c', 'analysis/efficiency.c',
  'analysis/finding.c', 'analysis/groups.c', 'analysis/history.c', 'analysis/levels.c',
  'analysis/moderation.c', 'analysis/outliers.c', 'analysis/reshape-normalize.c', 'analysis/reshape-pool.c',
  'analysis/reshape-quantity.c', 'analysis/roofline.c', 'analysis/score.c', 'analysis/sensor-log.c',
  'analysis/statistics.c', 'analysis/steps.c', 'analysis/traits.c', 'analysis/verdict.c',
  'analysis/answer.c', 'analysis/caches.c', 'analysis/wording.c',
  'analysis/drift.c', 'analysis/evidence.c', 'analysis/scatter.c', 'analysis/sequential.c',
  'analysis/uncertainty.c',
  'analysis/health/card.c', 'analysis/health/check.c', 'analysis/health/examinee.c', 'analysis/health/expect.c',
  'analysis/health/judge.c', 'analysis/health/loads.c', 'analysis/health/measured.c', 'analysis/health/speed.c',
  'formats/report/health-report.c', 'model/card-record.c',
  'formats/common/csv-number.c', 'formats/common/csv-table.c', 'formats/common/csv-write.c',
  'formats/common/figure.c', 'formats/common/format-table.c', 'formats/common/input.c',
  'formats/common/dates.c', 'formats/common/json-walk.c', 'formats/common/plain-text.c',
  'formats/common/markup.c', 'formats/common/xml.c',
  'formats/native/json.c', 'formats/native/records-fields.c', 'formats/native/records-read.c',
  'formats/native/records-runs.c', 'formats/native/records-write.c', 'formats/native/slips.c',
  'formats/phoronix/console-bars.c', 'formats/phoronix/console.c',
  'formats/phoronix/components.c', 'formats/phoronix/csv-paste.c', 'formats/phoronix/csv-read.c',
  'formats/phoronix/csv-write.c', 'formats/phoronix/profiles.c', 'formats/phoronix/pts-json.c',
  'formats/phoronix/roster.c', 'formats/phoronix/text-entry.c', 'formats/phoronix/text-paste.c',
  'formats/phoronix/text-read.c', 'formats/phoronix/text-write.c', 'formats/phoronix/xml-elements.c',
  'formats/phoronix/xml-fields.c', 'formats/phoronix/xml-front.c', 'formats/phoronix/xml-read.c',
  'formats/phoronix/xml-write.c',
  'formats/report/axis.c', 'formats/report/bars.c', 'formats/report/charts.c',
  'formats/report/comparison-json.c', 'formats/report/document.c', 'formats/report/emit.c',
  'formats/report/html.c', 'formats/report/junit.c', 'formats/report/latex.c', 'formats/report/markdown.c',
  'formats/report/page-answer.c', 'formats/report/page-identities.c', 'formats/report/page-results.c',
  'formats/report/page-roofline.c', 'formats/report/page-sensors.c', 'formats/report/page.c',
  'formats/report/bar-chart.c', 'formats/report/curve-chart.c', 'formats/report/lettering.c',
  'formats/report/page-curves.c', 'formats/report/pictures.c', 'formats/report/rendered.c',
  'formats/report/row-chart.c',
  'formats/report/plot.c', 'formats/report/report.c', 'formats/report/svg.c',
  'formats/tools/babelstream-csv.c', 'formats/tools/babelstream.c', 'formats/tools/cl-mem.c',
  'formats/tools/clpeak-csv.c', 'formats/tools/clpeak-json.c', 'formats/tools/clpeak-rows.c',
  'formats/tools/clpeak-lines.c',
  'formats/tools/clpeak-tests.c', 'formats/tools/clpeak-xml.c', 'formats/tools/clpeak.c',
  'formats/tools/documents.c', 'formats/tools/google-benchmark.c', 'formats/tools/hyperfine.c',
  'formats/tools/nccl-tests-rows.c', 'formats/tools/nccl-tests.c', 'formats/tools/nvbandwidth-json.c',
  'formats/tools/nvbandwidth-rows.c', 'formats/tools/nvbandwidth.c',
  'formats/tools/opencl-benchmark.c', 'formats/tools/runs.c', 'formats/tools/scan.c', 'formats/tools/sheet.c',
  'formats/tools/shoc-csv.c', 'formats/tools/shoc-driver.c', 'formats/tools/shoc-program.c',
  'formats/tools/shoc-rows.c', 'formats/tools/spec-report.c', 'formats/tools/spec.c',
  'formats/tools/stream-fpga.c', 'formats/tools/stream-rows.c', 'formats/tools/stream.c',
  'home.c',
  'model/curve.c', 'model/point.c', 'model/printable.c',
  'model/details.c', 'model/device.c', 'model/error.c', 'model/identity.c', 'model/index.c', 'model/json.c', 'model/number.c',
  'model/quantity.c', 'model/result.c', 'model/row.c', 'model/unit.c', 'model/value.c', 'model/word.c',
  'store/annotation.c', 'store/derive.c', 'store/files.c', 'store/identity-folder.c', 'store/import.c',
  'store/journal.c', 'store/sensor-series.c', 'store/store.c', 'store/trial.c',
]

assets = [
  'formats/report/assets/report-controls.html', 'formats/report/assets/report-preamble.tex',
  'formats/report/assets/report.css', 'formats/report/assets/report.js',
]

rows = []
foreach name : formats
  rows += 'ROW(@0@)'.format(name.underscorify())
endforeach
configure_file(output: 'format-table.h', configuration: {'BR_FORMAT_TABLE(ROW)': ' '.join(rows)})

sources += custom_target(
  input: files(assets),
  output: 'assets.c',
  command: [embed, 'br_asset', '@OUTPUT@', '@INPUT@'],
)

dependencies = [hardware, glib, jansson, libxml, libm, libdl]
result_store = declare_dependency(
  link_with: static_library('result-store', sources, include_directories: root, dependencies: dependencies),
  include_directories: root,
  dependencies: dependencies,
)
