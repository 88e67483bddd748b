<?xml version="1.0"?>
<!-- Two driven wheels and a tail caster, under a mast with a telescopic arm that grips from above.
     x is ahead and y is left. Folded, and with any load, it turns within a radius of 0.24 m.
     Each joint has its link's name. How the links look is in shapes.yaml. -->
<robot name="wayword">
  <!-- The weight lies low and behind the axle, so that braking does not tip it. -->
  <link name="base">
    <inertial>
      <origin xyz="-0.04 0 0.06"/>
      <mass value="20"/>
      <inertia ixx="0.4" iyy="0.4" izz="0.4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision><origin xyz="0 0 0.11"/><geometry><cylinder radius="0.21" length="0.18"/></geometry></collision>
    <collision><origin xyz="-0.14 0 0.62"/><geometry><box size="0.05 0.17 0.84"/></geometry></collision>
  </link>

  <link name="left_wheel">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="1"/>
      <inertia ixx="0.004" iyy="0.004" izz="0.004" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision><origin xyz="0 0 0"/><geometry><sphere radius="0.08"/></geometry></collision>
  </link>
  <joint name="left_wheel" type="continuous">
    <parent link="base"/><child link="left_wheel"/><origin xyz="0 0.16 0.08"/><axis xyz="0 1 0"/>
  </joint>

  <link name="right_wheel">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="1"/>
      <inertia ixx="0.004" iyy="0.004" izz="0.004" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision><origin xyz="0 0 0"/><geometry><sphere radius="0.08"/></geometry></collision>
  </link>
  <joint name="right_wheel" type="continuous">
    <parent link="base"/><child link="right_wheel"/><origin xyz="0 -0.16 0.08"/><axis xyz="0 1 0"/>
  </joint>

  <link name="caster">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.1"/>
      <inertia ixx="0.0001" iyy="0.0001" izz="0.0001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision><origin xyz="0 0 0"/><geometry><sphere radius="0.03"/></geometry></collision>
  </link>
  <joint name="caster" type="fixed">
    <parent link="base"/><child link="caster"/><origin xyz="-0.17 0 0.03"/>
  </joint>

  <!-- The lift's position is the height of the fingertips. It runs past the mast for deep nests of boxes. -->
  <link name="lift">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.2"/>
      <inertia ixx="0.002" iyy="0.002" izz="0.002" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="lift" type="prismatic">
    <parent link="base"/><child link="lift"/><origin xyz="0 0 0.24"/><axis xyz="0 0 1"/>
    <limit lower="0" upper="3" effort="200" velocity="0.7"/>
  </joint>

  <link name="inner_boom">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.1"/>
      <inertia ixx="0.001" iyy="0.001" izz="0.001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="inner_boom" type="prismatic">
    <parent link="lift"/><child link="inner_boom"/><origin xyz="0 0 0"/><axis xyz="1 0 0"/>
    <limit lower="-0.02" upper="0.38" effort="100" velocity="0.45"/>
  </joint>

  <link name="outer_boom">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.1"/>
      <inertia ixx="0.001" iyy="0.001" izz="0.001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision><origin xyz="-0.05 0 0"/><geometry><box size="0.34 0.04 0.04"/></geometry></collision>
  </link>
  <joint name="outer_boom" type="prismatic">
    <parent link="inner_boom"/><child link="outer_boom"/><origin xyz="0 0 0"/><axis xyz="1 0 0"/>
    <limit lower="-0.02" upper="0.38" effort="100" velocity="0.45"/>
  </joint>

  <!-- The hand's origin is between the fingertips. -->
  <link name="hand">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.2"/>
      <inertia ixx="0.002" iyy="0.002" izz="0.002" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision><origin xyz="0 0 0.145"/><geometry><box size="0.04 0.04 0.15"/></geometry></collision>
  </link>
  <joint name="hand" type="prismatic">
    <parent link="outer_boom"/><child link="hand"/><origin xyz="0.09 0 -0.24"/><axis xyz="0 1 0"/>
    <limit lower="-0.26" upper="0.26" effort="100" velocity="0.4"/>
  </joint>

  <link name="left_finger">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.05"/>
      <inertia ixx="0.0001" iyy="0.0001" izz="0.0001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision><origin xyz="0 0.004 0.035"/><geometry><box size="0.03 0.008 0.07"/></geometry></collision>
  </link>
  <joint name="left_finger" type="prismatic">
    <parent link="hand"/><child link="left_finger"/><origin xyz="0 0 0"/><axis xyz="0 1 0"/>
    <limit lower="0" upper="0.13" effort="20" velocity="0.25"/>
  </joint>

  <link name="right_finger">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.05"/>
      <inertia ixx="0.0001" iyy="0.0001" izz="0.0001" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision><origin xyz="0 -0.004 0.035"/><geometry><box size="0.03 0.008 0.07"/></geometry></collision>
  </link>
  <joint name="right_finger" type="prismatic">
    <parent link="hand"/><child link="right_finger"/><origin xyz="0 0 0"/><axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.13" effort="20" velocity="0.25"/>
  </joint>
</robot>
