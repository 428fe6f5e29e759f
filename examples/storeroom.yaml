# An invented storeroom of 10 m by 7 m, as ROS's map_saver would write it.
image: storeroom.pgm
resolution: 0.05
origin: [-1.0, -1.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
