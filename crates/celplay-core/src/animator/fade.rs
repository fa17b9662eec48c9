use super::{Animator, Playing};
use crate::{Name, Pose, Ticks};

#[derive(Clone, Debug)]
pub(super) struct Fade {
    /// The clip that is going out. It plays on, without events, and only [`Animator::blend`] has its pose.
    pub outgoing: Playing,
    /// The inner tag that it was going round.
    pub hold: Option<Name>,
    /// Whether a selector has turned the animator round since that clip showed.
    pub is_turned: bool,
    /// Always less than `length`.
    pub elapsed: Ticks,
    pub length: Ticks,
}

impl Fade {
    fn incoming_weight(&self) -> f32 {
        (self.elapsed.get() as f64 / self.length.get() as f64) as f32
    }
}

/// A pose, and how strongly to draw it.
#[derive(Clone, Copy, Debug)]
pub struct Blend<'a> {
    /// What to draw.
    pub pose: Pose<'a>,
    /// Its share of the mix. The two weights of a fade add up to 1.
    pub weight: f32,
    /// The opacity to draw it with. Drawing with the weights would let the background through halfway, so one pose of
    /// a fade is always opaque.
    pub alpha: f32,
}

impl Animator {
    /// What to draw, bottom first: the pose that is fading out, if there is one, and then the present pose.
    #[inline]
    pub fn blend(&self) -> impl Iterator<Item = Blend<'_>> {
        let fade = self.fade();
        let incoming = fade.map_or(1.0, Fade::incoming_weight);
        // Each pose is made as it is asked for. A chain of the two would pass them through memory.
        (usize::from(fade.is_none())..2).map(move |place| {
            let (playing, is_turned, weight) = match fade.filter(|_| place == 0) {
                Some(fade) => (&fade.outgoing, fade.is_turned, 1.0 - incoming),
                None => (&self.playing, false, incoming),
            };
            Blend { pose: self.pose_of(playing).flip_x(is_turned), weight, alpha: (2.0 * weight).min(1.0) }
        })
    }

    /// Whether a cross-fade is under way.
    #[inline]
    pub fn is_fading(&self) -> bool {
        self.fade().is_some()
    }

    #[inline]
    fn fade(&self) -> Option<&Fade> {
        if self.details.is_coasting() { None } else { self.details.fade.as_ref() }
    }

    /// Fades out the clip on show, which is about to be replaced.
    #[inline]
    pub(super) fn begin_fade(&mut self, length: Ticks) {
        if length == Ticks::ZERO {
            self.details.fade = None;
            return;
        }
        // Only two poses are kept. When a fade cuts into a fade, the one that shows less is dropped.
        let (hold, elapsed) = (self.details.hold.take(), Ticks::ZERO);
        self.details.fade = Some(match self.details.fade.take().filter(|fade| fade.incoming_weight() < 0.5) {
            Some(stronger) => Fade { elapsed, length, ..stronger },
            None => Fade { outgoing: self.playing.clone(), hold, is_turned: false, elapsed, length },
        });
    }

    #[inline(always)]
    pub(super) fn advance_fade(&mut self, dt: Ticks) {
        let paused = self.is_paused();
        let Some(fade) = self.details.fade.as_mut().filter(|_| !paused) else { return };
        fade.outgoing.head.set_paused(false);
        fade.outgoing.step_on(dt, fade.hold.as_ref(), false);
        fade.elapsed += dt;
        if fade.elapsed >= fade.length {
            self.details.fade = None;
        }
    }
}
