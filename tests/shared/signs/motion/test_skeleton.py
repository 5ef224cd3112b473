import numpy as np
import pytest

from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion import hand, humanoid, layout, skeleton
from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.motion.posing import at_rest, reach_of, set_reach
from signloom.shared.signs.motion.signer import FOREARM, HAND_BONE_LENGTHS, REST, UPPER_ARM, hand_bones


@pytest.fixture
def postures():
    random = np.random.default_rng(0)
    channels = at_rest(200)
    channels[:, channel.ANGLES] += random.uniform(-0.5, 0.5, (200, channel.ANGLES.stop))
    channels[:, channel.WEIGHTS] = random.random((200, 52)) < 0.1
    return channels


def test_the_rest_channels_give_the_rest_frame():
    np.testing.assert_allclose(skeleton.points(at_rest(1))[0], REST, atol=0.1)


def test_bones_keep_their_length_in_any_posture(postures):
    motion = skeleton.points(postures)
    for shoulder, elbow, wrist, points in layout.ARMS:
        arm = np.linalg.norm(np.diff(motion[:, [shoulder, elbow, wrist]], axis=1), axis=-1)
        assert np.abs(arm - (UPPER_ARM, FOREARM)).max() < 0.01
        assert np.abs(np.linalg.norm(hand_bones(motion[:, points]), axis=-1) - HAND_BONE_LENGTHS).max() < 0.01
        np.testing.assert_allclose(motion[:, points.start], motion[:, wrist], atol=1e-3)


def test_mirrored_channels_give_mirrored_points(postures):
    mirrored = skeleton.points(skeleton.mirrored(postures))
    np.testing.assert_allclose(mirrored, layout.mirrored(skeleton.points(postures)), atol=0.05)


@pytest.mark.parametrize(
    ("angle", "point", "axis", "sign"),
    [
        (channel.HEAD.start + channel.TURN, layout.OUTER_LIPS[0], 0, 1),
        (channel.HEAD.start + channel.NOD, layout.OUTER_LIPS[0], 1, 1),
        (channel.NECK.start + channel.TILT, layout.FACE_OVAL[0], 0, 1),
        (channel.LEFT.start + channel.SHRUG, layout.LEFT_SHOULDER, 1, -1),
        (channel.RIGHT.start + channel.SHOULDER_FORWARD, layout.RIGHT_SHOULDER, 2, -1),
    ],
)
def test_angles_turn_the_way_their_names_say(angle, point, axis, sign):
    channels = at_rest(1)
    channels[0, angle] += 0.2
    assert sign * (skeleton.points(channels)[0] - REST)[point, axis] > 5


def test_inverse_kinematics_gives_the_angles_back(postures):
    solved = postures.copy()
    channel.arms(solved)[..., channel.REACH] = 0
    set_reach(solved, reach_of(postures))
    np.testing.assert_allclose(solved, postures, atol=2e-3)


def test_a_hands_angles_give_its_points_back(postures):
    points = hand.hand_points(channel.arms(postures)[..., channel.HAND].astype(float))
    angles = hand.hand_angles(points)
    assert np.percentile(np.abs(hand.hand_points(angles) - points).max((-1, -2)), 90) < 0.1


def test_the_humanoid_rests_in_a_t_pose_with_its_palms_down():
    joints = {joint.name: joint for joint in humanoid.JOINTS}
    assert len(joints) == 42
    assert joints["leftHand"].offset == pytest.approx((FOREARM * 0.002, 0, 0), abs=1e-4)
    assert joints["rightLowerArm"].offset == pytest.approx((-UPPER_ARM * 0.002, 0, 0), abs=1e-4)
    assert joints["rightIndexProximal"].offset[2] > 0 > joints["rightLittleProximal"].offset[2]
    x, y, z = joints["leftThumbDistal"].tip
    assert (x, y) == pytest.approx((z, 0), abs=1e-4)


def test_the_humanoids_rotations_put_its_fingertips_at_the_points(postures):
    def turned(vectors, quaternions):
        twice = 2 * cross(quaternions[:, :3], vectors)
        return vectors + quaternions[:, 3:] * twice + cross(quaternions[:, :3], twice)

    rotations, tips = humanoid.rotations(postures), []
    for index, joint in enumerate(humanoid.JOINTS):
        if joint.tip:
            place, at = np.tile(joint.tip, (len(postures), 1)), index
            while at is not None:
                place = turned(place, rotations[:, at]) + humanoid.JOINTS[at].offset
                at = humanoid.JOINTS[at].parent
            tips.append(place)
    points = skeleton.points(postures)[:, layout.HANDS].reshape(-1, 2, 21, 3)[:, :, 4::4].reshape(-1, 10, 3)
    np.testing.assert_allclose(np.stack(tips, 1), humanoid.to_metres(points), atol=1e-4)
