#include "wrappers/measure/roof.h"

BrLowerRoof br_lower_roof(const BrDeviceInfo *info, BrLimit arithmetic, double work_per_byte, gboolean cached)
{
    const double by_arithmetic = arithmetic == BR_LIMIT_MEMORY ? 0 : info->limits[arithmetic];
    const double by_memory = info->limits[BR_LIMIT_MEMORY] * work_per_byte;
    if (by_arithmetic > 0 && (by_memory == 0 || by_arithmetic <= by_memory))
        return (BrLowerRoof){by_arithmetic, arithmetic};
    return by_memory > 0 && !cached ? (BrLowerRoof){by_memory, BR_LIMIT_MEMORY} : (BrLowerRoof){0};
}
