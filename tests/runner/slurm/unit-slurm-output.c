#include "runner/slurm/slurm-output.h"
#include "tests/support/unit.h"

static void expect_stuck(const char *reasons, gboolean stuck)
{
    g_auto(GStrv) words = g_strsplit(reasons, " ", -1);
    for (char **reason = words; *reason; reason++) {
        g_autofree char *line = g_strdup_printf("7|PENDING|n1|%s|name\n", *reason);
        g_autoptr(GPtrArray) jobs = br_slurm_read_jobs(line);
        if (br_slurm_job_is_stuck(jobs->pdata[0]) != stuck)
            fail_msg("%s", *reason);
    }
}

/* The reasons are spelt as in Slurm 22.05. */
UNIT_TEST(only_a_limit_on_the_job_itself_never_lifts)
{
    expect_stuck("QOSMaxGRESPerJob QOSMaxCpuPerJobLimit QOSMaxWallDurationPerJobLimit QOSMaxMemoryPerNode "
                 "AssocMaxGRESMinutesPerJob AssocMaxNodePerJobLimit QOSMinGRES QOSMinCpuNotSatisfied "
                 "MaxMemPerLimit PartitionNodeLimit PartitionTimeLimit InvalidQOS",
                 TRUE);
    expect_stuck(
        "Priority Resources None QOSMaxJobsPerUserLimit QOSMaxSubmitJobPerUserLimit QOSMaxGRESPerUser "
        "QOSMaxNodePerUserLimit AssocMaxJobsLimit AssocGrpGRES MaxMemoryPerAccount PartitionDown",
        FALSE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_a_limit_on_the_job_itself_never_lifts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
