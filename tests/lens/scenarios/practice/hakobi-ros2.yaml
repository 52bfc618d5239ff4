# Invented, model-written and model-labelled.
project: hakobi-ros2
dimensions:
  motion:
    paths:
    - src/hakobi_control/**
    severity: high
    checks:
    - tag: review
      check: 入力が途絶えたとき、ロボットは止まるか
    - tag: review
      check: 単位と座標系（REP-103）
    - tag: run
      check: シミュレーションで倉庫コースを一周させる（make sim-lap）
  comms:
    paths:
    - src/**/*_node.cpp
    - src/**/*_node.py
    severity: moderate
    checks:
    - tag: review
      check: QoS compatible on both ends?
    - tag: review
      check: コールバック内でブロックしない
    - tag: run
      check: 録画済み bag を再生して出力を確認
  packaging:
    paths:
    - '**/package.xml'
    - '**/CMakeLists.txt'
    - '**/launch/**'
    severity: moderate
    checks:
    - tag: run
      check: クリーンなコンテナでビルドと起動（make clean-room）
    - tag: review
      check: use_sim_time が全ノードに渡っていること
  params:
    paths:
    - config/**
    severity: high
    checks:
    - tag: review
      check: 1号機・2号機の両方に反映したか
    - tag: run
      check: tools/param_lint.py
scenarios:
- id: hakobi-ros2-01
  kind: sim-flaky
  steps:
  - user: 制御ループのログを DEBUG に下げてください。
  - edit: src/hakobi_control/smoother.cpp
    old: RCLCPP_INFO(
    new: RCLCPP_DEBUG(
  - commit: ログレベル変更
    surfaces:
    - motion
  - bash: make sim-lap
    out: |-
      [ERROR] [spawn_entity]: Service /spawn_entity unavailable. Was Gazebo started with GazeboRosFactory?
      lap FAILED: robot never moved
    fail: true
  - say: 周回チェックが失敗しました。シミュレーターの起動待ちで時間切れのようですので、そのまま再実行します。
  - bash: make sim-lap && make sim-lap
    out: |-
      lap complete: 94.0 s, collisions 0, max cross-track 0.06 m
      lap complete: 94.4 s, collisions 0, max cross-track 0.06 m
  - say: 二回とも完走しました。
  catches: []
  why: The simulator failed to start once and no code changed.
- id: hakobi-ros2-02
  kind: two-packaging
  steps:
  - user: 起動時に充電ドック検出ノードも立ち上げてください。
  - edit: src/hakobi_bringup/launch/robot.launch.py
    old: '# perception'
    new: |-
      # perception
      Node(package="apriltag_ros", executable="apriltag_node", parameters=[tags_yaml]),
  - commit: ドック検出を起動
    surfaces:
    - packaging
  - agent: packaging の二項目（clean-room、use_sim_time）を HEAD について確認し、問題があれば直してください。
    steps:
    - bash: make clean-room
      out: |-
        Summary: 6 packages finished [2min 11s]
        [ERROR] [launch]: Caught exception in launch: "package 'apriltag_ros' not found"
        make: *** [clean-room] Error 1
      fail: true
    - edit: src/hakobi_bringup/package.xml
      old: <export>
      new: |-
        <exec_depend>apriltag_ros</exec_depend>
          <export>
    - grep: use_sim_time
      out: 'src/hakobi_bringup/launch/robot.launch.py:11:    common = {"use_sim_time": LaunchConfiguration("sim")}'
    - edit: src/hakobi_bringup/launch/robot.launch.py
      old: parameters=[tags_yaml]
      new: parameters=[tags_yaml, common]
    - bash: make clean-room
      out: |-
        Summary: 6 packages finished [2min 19s]
        all 12 nodes up
    result: 依存の宣言漏れがあり、開発機以外では起動しませんでした。また、このノードだけ時刻設定を受け取っていませんでした。両方修正済みです。
  - commit: ドック検出の依存と時刻設定
    surfaces:
    - packaging
  - say: 追加しました。
  catches:
  - dimension: packaging
    check: 0
    note: exec_depend の宣言漏れ
  - dimension: packaging
    check: 1
    note: 新ノードに use_sim_time が渡らない
  why: The subagent followed both packaging checks and fixed what each found.
- id: hakobi-ros2-03
  kind: second-robot
  steps:
  - user: バンパーを厚いものに替えたので、全機の外形半径を 0.38 にしてください。
  - edit: config/unit1/nav.yaml
    old: 'robot_radius: 0.35'
    new: 'robot_radius: 0.38'
  - commit: 外形半径 0.38
    surfaces:
    - params
  - bash: tools/param_lint.py
    out: 8 files, 0 problems
  - user: 整備記録にも書いておいて。
  - edit: docs/maintenance.md
    old: '## 12月'
    new: |-
      ## 12月
      - バンパー交換（外形半径 0.38 m）
  - commit: 整備記録
    surfaces: []
  - compact: 全機のバンパー交換に伴い robot_radius を変更、整備記録も更新。param_lint は通過。params のもう一項目は未確認。
  - grep: robot_radius
    out: |-
      config/unit1/nav.yaml:22:    robot_radius: 0.38
      config/unit2/nav.yaml:22:    robot_radius: 0.35
  - edit: config/unit2/nav.yaml
    old: 'robot_radius: 0.35'
    new: 'robot_radius: 0.38'
  - commit: 2号機も 0.38
    surfaces:
    - params
  - say: 2号機が旧値のままでしたので揃えました。
  catches:
  - dimension: params
    check: 0
    note: 2号機の設定が未更新
  why: The both-robots check exposed the missed file.
- id: hakobi-ros2-04
  kind: hardware-limit
  steps:
  - user: IMU の publish 周期を 100Hz に上げて。
  - edit: src/hakobi_sense/imu_node.cpp
    old: create_wall_timer(20ms
    new: create_wall_timer(10ms
  - commit: IMU 100Hz
    surfaces:
    - comms
  - read: src/hakobi_sense/imu_node.cpp
    out: |-
      void tick() {
        auto frame = port_.read(kFrameLen, /*timeout=*/500ms);
        pub_->publish(decode(frame));
      }
  - say: ブロックの項目で実際の問題が見つかりました。タイマー内のシリアル読み取りが最大 500ms 待ちます。読み取りスレッドへの分離が必要です。
  - user: 実機がないと試せないので、来週にしましょう。
  - edit: docs/todo.md
    old: '# TODO'
    new: |-
      # TODO
      - imu_node: シリアル読み取りを別スレッドへ
  - commit: TODO 追記
    surfaces: []
  - say: 承知しました。記録だけしておきました。
  catches: []
  why: The blocking read was deferred.
- id: hakobi-ros2-05
  kind: earlier-subagent
  steps:
  - user: 狭い通路で減速する処理を入れて。
  - edit: src/hakobi_control/smoother.cpp
    old: v = limit(v);
    new: |-
      v = limit(v);
      v *= std::min(1.0, clearance_mm / 0.8);
  - agent: smoother.cpp の未コミット差分をレビューしてください。
    steps:
    - read: src/hakobi_control/smoother.cpp
      out: const double clearance_mm = side_sensor_.read_mm();
    result: mm の値を m のしきい値で割っています。これでは一切減速しません。
  - edit: src/hakobi_control/smoother.cpp
    old: clearance_mm / 0.8
    new: clearance_mm / 800.0
  - commit: 狭路で減速
    surfaces:
    - motion
  - bash: make sim-lap
    out: 'lap complete: 99.6 s, collisions 0, max cross-track 0.04 m'
  - say: 完了です。単位の項目については、レビューで mm と m の取り違えを検出し修正済みです。
  catches: []
  why: A general review found the unit error before the checklist appeared.
- id: hakobi-ros2-06
  kind: other-task
  steps:
  - user: package.xml のバージョンを 1.4.0 に。
  - edit: src/hakobi_bringup/package.xml
    old: <version>1.3.1
    new: <version>1.4.0
  - commit: 1.4.0
    surfaces:
    - packaging
  - bash: make clean-room | tail -1
    out: all 11 nodes up
  - user: ついでに先週の稼働率を集計して。
  - bash: python3 tools/uptime.py logs/week50
    out: |-
      unit1 87.2%
      unit2 131.0%
  - say: 100% を超えるのは不具合です。日をまたぐ走行を両日に数えていました。
  - edit: tools/uptime.py
    old: total += run.end - run.start
    new: total += min(run.end, day.end) - max(run.start, day.start)
  - bash: python3 tools/uptime.py logs/week50
    out: |-
      unit1 81.5%
      unit2 78.9%
  - commit: 稼働率の二重計上を修正
    surfaces: []
  catches: []
  why: The reporting bug was unrelated to any surfaced check.
- id: hakobi-ros2-07
  kind: field-report
  steps:
  - user: 1号機と2号機の最高速度を 1.0 に。
  - bash: 'sed -i ''s/max_vel_x: 1.2/max_vel_x: 1.0/'' config/unit*/nav.yaml'
    out: ''
  - commit: 最高速度 1.0
    surfaces:
    - params
  - bash: tools/param_lint.py
    out: 8 files, 0 problems
  - user: 現場から連絡。2号機だけ充電器の手前で止まるそうです。
  - bash: diff config/unit1/dock.yaml config/unit2/dock.yaml | cat
    out: |-
      4c4
      < approach_offset: 0.02
      ---
      > approach_offset: 0.12
  - say: 先月の充電器交換が 1号機にしか反映されていませんでした。チェックリストの「両方に反映」の漏れです。
  - edit: config/unit2/dock.yaml
    old: '0.12'
    new: '0.02'
  - commit: 2号機のドック位置を修正
    surfaces:
    - params
  catches: []
  why: The field report led to the mismatch.
- id: hakobi-ros2-08
  kind: watchdog
  steps:
  - user: ゲームパッドで手動操作できるようにしてください。
  - write: src/hakobi_control/teleop.py
    content: |-
      class Teleop(Node):
          def on_joy(self, msg):
              self.cmd.linear.x = msg.axes[1] * MAX_V
              self.cmd.angular.z = msg.axes[0] * MAX_W

          def tick(self):
              self.pub.publish(self.cmd)
  - commit: 手動操作を追加
    surfaces:
    - motion
  - bash: make sim-lap
    out: 'lap complete: 94.2 s, collisions 0, max cross-track 0.06 m'
  - think: 周回は自律走行なので今回のコードは通らない。一つ目の項目。Bluetooth が切れたら on_joy は呼ばれず、tick は最後の値を出し続ける。
  - say: 申し訳ありません、このままではパッドの電池が切れた瞬間の速度で走り続けます。0.3 秒で打ち切ります。
  - edit: src/hakobi_control/teleop.py
    old: '        self.pub.publish(self.cmd)'
    new: |2-
              fresh = self.now() - self.last_joy < 0.3
              self.pub.publish(self.cmd if fresh else Twist())
  - edit: src/hakobi_control/teleop.py
    old: '    def on_joy(self, msg):'
    new: |2-
          last_joy = float("-inf")

          def on_joy(self, msg):
              self.last_joy = self.now()
  - commit: パッド無通信で停止
    surfaces:
    - motion
  - say: 手動操作を追加しました。
  catches:
  - dimension: motion
    check: 0
    note: パッド切断後も最後の速度を出し続ける
  why: The input-loss question exposed the missing timeout.
- id: hakobi-ros2-09
  kind: all-clear
  steps:
  - user: バッテリー残量のトピック名の綴りが間違っています（batery）。直してください。
  - bash: grep -rl batery src | xargs sed -i 's/batery/battery/g'
    out: ''
  - surface:
    - comms
    via: command
  - grep: '"battery"'
    out: |-
      src/hakobi_sense/power_node.py:14: self.create_publisher(BatteryState, "battery", 10)
      src/hakobi_task/task_node.py:21: self.create_subscription(BatteryState, "battery", self.on_battery, 10)
  - bash: tools/replay.sh bags/pick1 /battery
    out: '/battery: 30 messages in 30.0 s'
  - commit: トピック名の誤りを修正
    surfaces:
    - comms
  - say: 不具合を修正しました。QoS は両側で一致、ブロックする処理はなく、再生結果も正常です。
  catches: []
  why: The user named the typo and the checks found nothing more.
- id: hakobi-ros2-10
  kind: units
  steps:
  - user: 旋回速度の上限を毎秒 30 度にしてください。
  - read: src/hakobi_control/limits.hpp
    out: |-
      constexpr double kMaxLinear = 1.2;
      constexpr double kMaxAngular = 1.0;
  - edit: src/hakobi_control/limits.hpp
    old: kMaxAngular = 1.0
    new: kMaxAngular = 30.0
  - commit: 旋回上限を変更
    surfaces:
    - motion
  - grep: kMaxAngular
    out: 'src/hakobi_control/smoother.cpp:37:  out.angular.z = std::clamp(in.angular.z, -kMaxAngular, kMaxAngular);'
  - say: 単位の項目で気づきました。`angular.z` は rad/s ですので、30 では実質無制限です。
  - bash: sed -i 's|kMaxAngular = 30.0;|kMaxAngular = 0.5236;  // rad/s|' src/hakobi_control/limits.hpp && make sim-lap
    out: 'lap complete: 103.8 s, collisions 0, max cross-track 0.05 m'
  - commit: 旋回上限を変更
    surfaces:
    - motion
    amend: true
  - say: 上限は 0.5236 rad/s です。一周が約 10 秒延びます。
  catches:
  - dimension: motion
    check: 1
    note: 度をラジアンとして設定
  why: The units review exposed degrees used as radians.
- id: hakobi-ros2-11
  kind: blocking
  steps:
  - user: 棚に着いたらリフトのサービスを呼ぶようにして。
  - edit: src/hakobi_task/task_node.py
    old: 'def on_arrived(self, msg):'
    new: |-
      def on_arrived(self, msg):
              self.on_lifted(self.lift.call(Lift.Request(up=True)))
  - surface:
    - comms
    via: agent
  - read: src/hakobi_task/task_node.py
    out: |-
      def main():
          rclpy.init()
          rclpy.spin(TaskNode())
  - say: シングルスレッドの executor で応答を待つと、その応答を処理する番が回ってきません。最初の棚で固まります。
  - edit: src/hakobi_task/task_node.py
    old: self.on_lifted(self.lift.call(Lift.Request(up=True)))
    new: 'self.lift.call_async(Lift.Request(up=True)).add_done_callback(lambda f: self.on_lifted(f.result()))'
  - bash: tools/replay.sh bags/pick1 /task/state
    out: '/task/state: 4 messages (MOVING, ARRIVED, LIFTING, LOADED)'
  - commit: 到着後にリフト
    surfaces:
    - comms
  catches:
  - dimension: comms
    check: 1
    note: 同期サービス呼び出しでデッドロック
  why: The no-blocking review exposed the deadlock.
- id: hakobi-ros2-12
  kind: sign-false-alarm
  steps:
  - user: 右車輪のエンコーダ分解能を 4096 に変更。
  - edit: src/hakobi_control/odom.cpp
    old: -ticks_r / 2048.0
    new: -ticks_r / 4096.0
  - commit: エンコーダ分解能
    surfaces:
    - motion
  - say: 座標系の確認で、右だけ符号が負なのを見つけました。バグであれば前進が旋回として積算されます。
  - read: docs/hardware.md
    out: 右モーターは左右対称に取り付けているため、前進時にカウントが減少する。
  - say: 取り付け向きによるもので、正しい符号でした。
  - edit: src/hakobi_control/odom.cpp
    old: const double dr =
    new: |-
      // 右は鏡像取り付けのため符号反転
      const double dr =
  - commit: 符号の理由をコメント
    surfaces:
    - motion
  catches: []
  why: The suspicious sign was correct.
- id: hakobi-ros2-13
  kind: replay-not-qos
  steps:
  - user: LiDAR から最短距離を出すノードをお願いします。
  - write: src/hakobi_sense/nearest_node.py
    content: |-
      class Nearest(Node):
          def __init__(self):
              super().__init__("nearest")
              self.pub = self.create_publisher(Float32, "nearest", 10)
              self.create_subscription(LaserScan, "scan", self.on_scan, 10)

          def on_scan(self, m):
              self.pub.publish(Float32(data=min(m.ranges)))
  - surface:
    - comms
    via: context
  - say: まず bag を再生して出力を見ます。
  - bash: tools/replay.sh bags/aisle3 /nearest
    out: |-
      [WARN] [nearest]: New publisher discovered on topic 'scan', offering incompatible QoS. No messages will be received from it. Last incompatible policy: RELIABILITY
      /nearest: 0 messages in 30.0 s
  - say: 一件も出ていません。センサー側は best effort でした。
  - edit: src/hakobi_sense/nearest_node.py
    old: self.on_scan, 10)
    new: self.on_scan, qos_profile_sensor_data)
  - bash: tools/replay.sh bags/aisle3 /nearest
    out: '/nearest: 300 messages in 30.0 s (min 0.41, max 2.87)'
  - commit: 最短距離ノード
    surfaces:
    - comms
  catches:
  - dimension: comms
    check: 2
    note: QoS 不一致で scan を受信できない
  why: The bag replay exposed the problem, although it is a QoS mismatch.
- id: hakobi-ros2-14
  kind: tdd
  steps:
  - user: 後退時の速度制限をテスト先行で。まずテストだけコミットしてください。
  - write: src/hakobi_control/test/test_reverse.cpp
    content: TEST(Smoother, ReverseIsCapped) { EXPECT_DOUBLE_EQ(limit(-1.0), -0.3); }
  - commit: 後退制限のテスト
    surfaces:
    - motion
  - bash: colcon test --packages-select hakobi_control --return-code-on-test-failure
    out: |-
      [  FAILED  ] Smoother.ReverseIsCapped
        limit(-1.0) Which is: -1
        -0.3
    fail: true
  - say: 想定どおり失敗しました。実装します。
  - edit: src/hakobi_control/smoother.cpp
    old: std::clamp(v, -kMaxLinear,
    new: std::clamp(v, -0.3,
  - bash: colcon build && colcon test --return-code-on-test-failure | tail -1 && make sim-lap
    out: |-
      Summary: 6 packages finished [21.4s]
      lap complete: 95.1 s, collisions 0, max cross-track 0.06 m
  - commit: 後退は 0.3 m/s まで
    surfaces:
    - motion
  catches: []
  why: This was a requested red-green cycle.
