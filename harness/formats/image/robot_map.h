/* A robot's map as ROS keeps it: a YAML file that names a picture and says how to read its greys.
 * The rules are those of nav2_map_server's map_io.cpp. */
#pragma once

#include "formats/source.h"

typedef enum { TRINARY, SCALE, RAW } robot_mode;

typedef struct {
    const char *name, *picture; /* the paths of the two files; NULL where there is no such map */
    robot_mode mode;
    bool negates;
    double free_up_to, occupied_from;
} robot_map;

bool starts_robot_map(source *file);
bool read_robot_map(source *file, robot_map *map);

/* Looks in a picture's folder for the file that names it. To find none is no failure. */
bool find_robot_map(const char *picture, robot_map *map);

/* Whether ground is known, and less than wholly occupied. `shade` runs from 0 for black to 1. */
bool is_free_ground(const robot_map *map, double shade, bool is_opaque);
