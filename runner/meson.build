# The benchrun program, as a library so that tests link the code that ships.

# commands/NAME.c defines br_command_NAME.
commands = [
  'ab', 'annotate', 'audit', 'check', 'compare', 'complete', 'devices', 'export', 'health', 'history', 'import', 'info', 'install', 'list',
  'logs', 'manual', 'outliers', 'remove', 'rename', 'rerun', 'resume', 'run', 'score', 'show', 'slurm-job',
]

sources = [
  'cli/aliases.c', 'cli/candidates.c', 'cli/command.c', 'cli/filter.c', 'cli/findings.c',
  'cli/gate.c', 'cli/lookup.c', 'cli/run-options.c', 'cli/side-options.c', 'cli/sides-outcome.c', 'cli/source.c', 'cli/view.c',
  'cli/health-verdicts.c', 'plan/health-plan.c', 'run/health-executor.c', 'sensors/card-watch.c',
  'sensors/nvml-record.c', 'slurm/node-health.c', 'system/health-devices.c', 'system/turns.c',
  'terminal/health-table.c',
  'net/archive.c', 'net/downloads.c', 'net/meter.c', 'net/openbenchmarking.c', 'net/transfer.c',
  'plan/choices.c', 'plan/combination.c', 'plan/plan-view.c', 'plan/plan.c', 'plan/planner.c', 'plan/sweep.c',
  'profile/catalog.c', 'profile/definition.c', 'profile/dependencies.c', 'profile/environment.c',
  'profile/home.c', 'profile/install.c', 'profile/listing.c', 'profile/menus.c', 'profile/option.c',
  'profile/package-list.c', 'profile/profile.c', 'profile/requirements.c', 'profile/results.c',
  'profile/selection.c', 'profile/suite.c', 'profile/user-command.c', 'profile/validate.c', 'profile/vocabulary.c',
  'profile/output/extract.c', 'profile/output/figure.c', 'profile/output/label.c', 'profile/output/log-parser.c',
  'profile/output/rule.c', 'profile/output/template.c', 'profile/output/tool-log.c', 'profile/output/unit-word.c',
  'run/display.c', 'run/executor.c', 'run/order.c', 'run/outcome.c', 'run/rerun.c', 'run/resume.c', 'run/schedule-devices.c',
  'run/schedule-rounds.c', 'run/session.c', 'run/start.c', 'run/stopping.c',
  'run/open-rows.c', 'run/schedule-sides.c', 'run/sides.c',
  'sensors/nvml.c', 'sensors/probe.c', 'sensors/recording.c', 'sensors/sampler-process.c',
  'sensors/sampler.c', 'sensors/sysfs-probe.c', 'sensors/sysfs.c',
  'slurm/batch-summary.c', 'slurm/batch.c', 'slurm/dispatch.c', 'slurm/fleet.c', 'slurm/hostlist.c',
  'slurm/node-job.c', 'slurm/node-status.c', 'slurm/script.c', 'slurm/slurm-output.c', 'slurm/slurm.c',
  'system/capture.c', 'system/describe.c', 'system/device-choice.c', 'system/devices.c',
  'system/gpu-drivers.c', 'system/host.c', 'system/interrupt.c', 'system/keeper.c', 'system/lease.c', 'system/memory.c',
  'system/pci.c', 'system/presence.c', 'system/scratch.c', 'system/supervisor.c', 'system/variables.c',
  'terminal/comparison-table.c', 'terminal/curve-lines.c', 'terminal/option.c', 'terminal/output.c', 'terminal/result-table.c',
  'terminal/shell.c', 'terminal/suggest.c', 'terminal/table.c', 'terminal/row-names.c', 'terminal/wrap.c',
  'terminal/comparison-folded.c', 'terminal/comparison-rows.c', 'terminal/spaces.c',
  'trial/conditions.c', 'trial/hooks.c', 'trial/json-lines.c', 'trial/monitor.c', 'trial/program.c',
  'trial/readings.c', 'trial/sharing.c', 'trial/stage.c', 'trial/trial-log.c',
]

rows = []
foreach name : commands
  sources += 'commands' / name + '.c'
  rows += 'ROW(@0@)'.format(name.underscorify())
endforeach
configure_file(output: 'command-table.h', configuration: {'BR_COMMAND_TABLE(ROW)': ' '.join(rows)})

dependencies = [result_store, libcurl, libarchive, libdl, threads]
runner = declare_dependency(
  link_with: static_library('runner', sources, dependencies: dependencies),
  dependencies: dependencies,
)
