// RUN: vmap-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{'...' must come last}}
func.func private @dots_in_the_middle(f32, f32) attributes {vmap.in_axes = #vmap.axes<none..., 0>}

// -----

// expected-error @below {{expected an axis or 'none' (to repeat a number, put a space before '...')}}
func.func private @dots_after_a_number(f32) attributes {vmap.in_axes = #vmap.axes<0...>}
