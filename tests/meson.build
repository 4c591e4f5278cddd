cmocka = dependency('cmocka', required: get_option('tests'), include_type: 'system')
if not cmocka.found()
  subdir_done()
endif

# unit/NAME.c is one cmocka program, linked against the runner and the library of results.
units = [
  'csv-table', 'findings-rates', 'log-parser', 'model', 'sensors', 'store-compact-json', 'store-journal',
  'store-scale', 'verdict',
]
foreach name : units
  test(name, executable('unit-' + name, 'unit' / name + '.c', dependencies: [runner, cmocka]))
endforeach

# tests/fuzz/run links these with libFuzzer; they are compiled here so that they cannot rot.
static_library(
  'fuzz',
  'fuzz/cluster.c', 'fuzz/definitions.c', 'fuzz/formats.c', 'fuzz/json-lines.c', 'fuzz/log-parser.c',
  'fuzz/store.c',
  dependencies: runner,
)

subdir('fakes')
