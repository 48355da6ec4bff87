//! The `--gif` option of `say` and `show`, which records the message in place of showing it.

use dot64_games::PanelSpec;
use dot64_host::{Failure, Message};

use crate::batch::output::{FileKind, Inputs, LARGE_MEGABYTES, Target, warn};
use crate::graphics::panel_gif::{PanelGif, TICKS_PER_FRAME};

pub(crate) fn write(message: Message, panel: PanelSpec, target: &Target) -> Result<(), Failure> {
    let mut inputs = Inputs::new(message.paths());
    if message.is_from_stdin() {
        inputs.add_stdin();
    }
    inputs.check([(target, FileKind::GIF)])?;
    let may_be_endless = message.may_be_endless() && !inputs.is_stdin_a_file();
    // The GIF is created with the first frame, so that nothing is written for an invalid message.
    let (mut gif, mut is_large) = (None, false);
    message.record(panel, TICKS_PER_FRAME, |canvas| {
        let gif = match &mut gif {
            Some(gif) => gif,
            None => {
                let new = PanelGif::new(target.create()?, panel);
                gif.insert(new.map_err(|error| target.failure(error))?)
            }
        };
        gif.add(canvas).map_err(|error| target.failure(error))?;
        if gif.output().is_large() && !is_large {
            is_large = true;
            let advice = if may_be_endless {
                "and ends there; give --for SECONDS to choose its length"
            } else {
                "and goes on growing; --for SECONDS makes a smaller one"
            };
            warn(format_args!("the GIF has reached {LARGE_MEGABYTES} MB, {advice}"));
        }
        Ok(gif.output().has_reader() && !(is_large && may_be_endless))
    })?;
    let gif = gif.ok_or_else(|| Failure::Input("stdin has nothing to record".into()))?;
    gif.finish().map_err(|error| target.failure(error))?.finish()
}
