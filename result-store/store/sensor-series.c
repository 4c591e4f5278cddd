#include "result-store/store/sensor-series.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "result-store/model/number.h"

static double rounded(double number, int decimals)
{
    const double power = pow(10, decimals);
    return isfinite(number * power) ? round(number * power) / power : number;
}

static json_t *number_to_json(double number)
{
    const gboolean whole = number == floor(number) && fabs(number) < ldexp(1, DBL_MANT_DIG);
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *br_sensor_number(double number, int decimals)
{
    return number_to_json(rounded(number, decimals));
}

void br_sensor_series_pack(GString *packed, const char *name, const double *points, guint count, int decimals)
{
    g_string_append_printf(packed, "%s%s:", packed->len > 0 ? " " : "", name);
    for (guint i = 0; i < count; i++) {
        char text[BR_NUMBER_SIZE];
        if (i > 0)
            g_string_append_c(packed, ',');
        if (isfinite(points[i]))
            g_string_append(packed, br_number_exact(rounded(points[i], decimals), text));
    }
}

/* `list` is overwritten. */
static json_t *unpack_points(char *list)
{
    json_t *points = json_array();
    for (const char *item; (item = strsep(&list, ","));) {
        double number;
        json_array_append_new(points, br_number_parse(item, &number) ? number_to_json(number) : json_null());
    }
    return points;
}

static void unpack_curves(json_t *sensors, const char *packed)
{
    json_t *series = json_object();
    g_auto(GStrv) curves = g_strsplit(packed, " ", -1);
    for (char **curve = curves; *curve; curve++) {
        char *list = *curve;
        const char *name = strsep(&list, ":");
        if (list)
            json_object_set_new(g_str_equal(name, BR_SENSOR_SERIES_TIME) ? sensors : series, name,
                                unpack_points(list));
    }
    json_object_set_new(sensors, "series", series);
}

json_t *br_sensor_series_unpack(json_t *sensors)
{
    json_t *copy = json_object(), *member;
    const char *name;
    json_object_foreach (sensors, name, member) {
        if (!g_str_equal(name, BR_SENSOR_SERIES_PACKED) || !json_is_string(member))
            json_object_set_nocheck(copy, name, member);
        else
            unpack_curves(copy, json_string_value(member));
    }
    return copy;
}
