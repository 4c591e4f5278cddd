# What both programs know of GPUs: their architectures, cards and limits, and how sysfs shows them.
hardware = declare_dependency(
  link_with: static_library(
    'hardware', 'architectures.c', 'cards.c', 'gpu-facts.c', 'limit.c', 'pcie.c', 'sysfs.c',
    include_directories: root,
    dependencies: glib,
  ),
  include_directories: root,
  dependencies: glib,
)
