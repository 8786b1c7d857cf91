/* CSV tables, as written and as spreadsheets save them again. */
#include "support/program.h"

#include "run/results.h"
#include "system/failure.h"
#include "system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HEADER "workload,algorithm,optimal_cost,queries,time_ns\n"
#define SEMICOLONS "workload;algorithm;optimal_cost;queries;time_ns\n"

static void spellings_give_the_same_row(void **state) {
    (void)state;
    static const char *const spellings[] = {
        HEADER "a b,bfs,1.5,20,300\n",
        HEADER "a b,bfs,1.50,20.0,300.0\n",
        SEMICOLONS "a b;bfs;1,500;20,000;300,0\n",
        HEADER "a b,bfs,\"1,5\",20,300\n",
        HEADER "a b,bfs,1.500,20,300.0\n",
        "\xEF\xBB\xBF\"workload\",\"algorithm\",optimal_cost,queries,time_ns\r\n\"a "
        "b\",bfs,\"1.5\",20,3E+02",
        "My run\n\nTime_ns;Queries;Mine;Optimal_cost;Algorithm;Workload\n;;;;;\n300;20;x;1,5;bfs;a "
        "b\n\n",
        "workload\talgorithm\toptimal_cost\tqueries\ttime_ns\ra b\tbfs\t1.5\t20\t300\r"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        write_text("lengths.csv", spellings[i]);
        csv_table read;
        assert_true(read_table("lengths.csv", &length_layout, &read));
        const length_row *row = read.rows;
        assert_int_equal(read.count, 1);
        assert_string_equal(row->workload, "a b");
        assert_string_equal(row->algorithm, "bfs");
        assert_true(row->optimal_cost == 1.5 && row->time_ns == 300);
        assert_int_equal(row->queries, 20);
    }
}

static void damage_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "without a header"},
        {"workload,algorithm,queries\n", ":1: the header has no column 'optimal_cost'"},
        {"queries," HEADER, "'queries' twice"},
        {HEADER "a,bfs,1,5,20,300\n", ":2: the row has 6 fields"},
        {HEADER "\na,bfs,1.5\n", ":3: the row ends before its queries"},
        {HEADER "a,bfs,\"1,500\",20,300\n", ":2: optimal_cost is '1,500', which"},
        {SEMICOLONS "a;b;64;2;912\na;c;64;2;1.771\n", ":3: time_ns is '1.771', which may be"},
        {SEMICOLONS "a;b;1.771;2;912\n", ":2: optimal_cost is '1.771', which may be"},
        {SEMICOLONS "a;b;64;1.000;912\n", ":2: queries is '1.000', which may be"},
        {SEMICOLONS "a;b;64;2;1.771.000\n", "not '1.771.000'"},
        {HEADER "a,b,64,2,1.771\n", ":2: time_ns is '1.771', which may be"},
        {HEADER "a,b,64,9007199254740992.0,1\n", "rounded"},
        {HEADER "a,bfs,1,2E+01,300\n", "queries must be a whole number"},
        {HEADER "a,\"bfs,1,2,3\n", "inside quotes"},
        {HEADER "caf\xE9,bfs,1,2,3\n", ":2: this is not UTF-8"},
        {SEMICOLONS "a;b;1,5;2;1.200\n", "decimal mark"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("lengths.csv", cases[i][0]);
        csv_table read;
        assert_false(read_table("./lengths.csv", &length_layout, &read));
        assert_contains(failure_message(), cases[i][1]);
    }
}

static void a_count_reads_as_bare_digits(void **state) {
    (void)state;
    static const csv_column columns[] = {{"name", 0, .type = COLUMN_NAME},
                                         {"count", sizeof(char *), .type = COLUMN_NUMERAL}};
    static const table_layout layout = {"counts.csv", columns, 2, 2 * sizeof(char *)};
    static const char *const cases[][2] = {{"17.0", "17"},
                                           {"17,00", "17"},
                                           {"123456789012345678901", "123456789012345678901"},
                                           {"101 digits (3 mod 7)", "101 digits (3 mod 7)"},
                                           {"5,5E+16", "5.5E+16"},
                                           {"9007199254740992.0", "9007199254740992E0"},
                                           {"17.000", NULL},
                                           {"1.234.567", NULL},
                                           {"1 234", NULL},
                                           {"17.5", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = format_text("name;count\na;%s\n", cases[i][0]);
        write_text("counts.csv", text);
        csv_table read;
        assert_int_equal(read_table("counts.csv", &layout, &read), cases[i][1] != NULL);
        if (cases[i][1])
            assert_string_equal(((char **)read.rows)[1], cases[i][1]);
    }
}

static void numbers_are_written_and_read_as_the_c_library_would(void **state) {
    (void)state;
    enum { COUNT = 20000 };
    static double expected[COUNT];
    unsigned short seed[3] = {1, 2, 3};
    FILE *file = fopen("lengths.csv", "w");
    write_header(file, &length_layout);
    for (uint64_t i = 0; i < COUNT; i++) {
        const double value = exp(55 * erand48(seed) - 8);
        const char *printed = format_text("%.2f", value);
        expected[i] = strtod(printed, NULL);
        write_row(file, &length_layout, &(length_row){printed, printed, 1, UINT64_MAX - i, value});
    }
    fclose(file);
    csv_table read;
    assert_true(read_table("./lengths.csv", &length_layout, &read));
    for (uint64_t i = 0; i < COUNT; i++)
        assert_true(((length_row *)read.rows)[i].time_ns == expected[i] &&
                    ((length_row *)read.rows)[i].queries == UINT64_MAX - i);
}

static void any_name_reads_back_and_is_no_formula(void **state) {
    (void)state;
    static const char letters[] = "=+-@' \",;a";
    unsigned short seed[3] = {4, 5, 6};
    for (int round = 0; round < 2000; round++) {
        char name[5] = "";
        for (long i = nrand48(seed) % 4; i >= 0; i--)
            name[i] = letters[(size_t)nrand48(seed) % (sizeof letters - 1)];
        FILE *file = fopen("lengths.csv", "w");
        write_header(file, &length_layout);
        write_row(file, &length_layout, &(length_row){name, name, 1, 2, 3});
        fclose(file);
        const char *field = read_text("lengths.csv") + sizeof HEADER - 1;
        field += *field == '"';
        assert_null(strchr("=+-@", field[strspn(field, " ")]));
        csv_table read;
        assert_true(read_table("./lengths.csv", &length_layout, &read));
        assert_string_equal(((length_row *)read.rows)->algorithm, name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_give_the_same_row),
        cmocka_unit_test(damage_is_refused_with_its_line),
        cmocka_unit_test(a_count_reads_as_bare_digits),
        cmocka_unit_test(numbers_are_written_and_read_as_the_c_library_would),
        cmocka_unit_test(any_name_reads_back_and_is_no_formula)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
