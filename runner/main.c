#include "runner/cli/command.h"
#include "runner/command-table.h"

#define DECLARE(name) extern const BrCommand br_command_##name;
BR_COMMAND_TABLE(DECLARE)

#define ADDRESS(name) &br_command_##name,
static const BrCommand *const commands[] = {BR_COMMAND_TABLE(ADDRESS) NULL};

int main(G_GNUC_UNUSED int argc, char **argv)
{
    return br_command_main(commands, argv);
}
