use crate::ids::fresh_id;
use crate::text::{SheetNames, Texts};
use crate::{ClipId, Text, UserDataId};
use celplay::{Error, Result, Sheet, UserData};
use foldhash::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// A clip's index takes this many low bits of its id. The sprite's serial number has the rest.
const INDEX_BITS: u32 = 16;

/// A sprite, with all that has been handed out about it. Clones share one copy.
#[derive(Clone, Debug)]
pub struct Sprite(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    inner: celplay::Sprite,
    serial: u64,
    names: OnceLock<SheetNames>,
    texts: Mutex<Texts>,
    user_data: Mutex<UserDataTable>,
    description: OnceLock<String>,
}

#[derive(Debug, Default)]
struct UserDataTable {
    by_address: HashMap<usize, UserDataId>,
    by_id: HashMap<UserDataId, Arc<UserData>>,
}

impl Sprite {
    /// Wraps a sprite. Nothing is worked out until it is asked for.
    pub fn new(inner: celplay::Sprite) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);
        let (names, texts, user_data, description) = Default::default();
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        Self(Arc::new(Shared { inner, serial, names, texts, user_data, description }))
    }

    /// The sprite that it wraps.
    pub fn inner(&self) -> &celplay::Sprite {
        &self.0.inner
    }

    /// Its sheet.
    #[inline]
    pub fn sheet(&self) -> &Sheet {
        self.0.inner.sheet()
    }

    /// A lasting copy of `text`.
    pub fn text(&self, text: &str) -> Text {
        lock(&self.0.texts).get(text)
    }

    /// The id of one of its clips. It is below 2<sup>53</sup>, so a JavaScript number holds it.
    pub fn clip_id(&self, clip: celplay::ClipId) -> ClipId {
        self.0.serial << INDEX_BITS | clip.index() as u64
    }

    /// The clip with this id. It is an error if the id is not one of its own.
    pub fn clip(&self, id: ClipId) -> Result<celplay::Clip<'_>> {
        let index = (id % (1 << INDEX_BITS)) as usize;
        self.sheet().clips().nth(index).filter(|_| self.owns(id)).ok_or_else(|| {
            Error::invalid("the clip id is not of this sprite").help("look the clip up again, as after each reload")
        })
    }

    /// The id of user data that is borrowed from its sheet.
    pub fn user_data_id(&self, data: &UserData) -> UserDataId {
        if data.is_empty() {
            return 0;
        }
        let UserDataTable { by_address, by_id } = &mut *lock(&self.0.user_data);
        *by_address.entry(std::ptr::from_ref(data).addr()).or_insert_with(|| {
            let id = fresh_id();
            by_id.insert(id, Arc::new(data.clone()));
            id
        })
    }

    /// The user data with this id. It is an error if it has given out no such id.
    pub fn user_data(&self, id: UserDataId) -> Result<Arc<UserData>> {
        let found = if id == 0 { Some(Arc::default()) } else { lock(&self.0.user_data).by_id.get(&id).cloned() };
        found.ok_or_else(|| Error::invalid("the user data id is not of this sprite"))
    }

    /// The same as a lasting text, in the form of [`user_data_json`](crate::user_data_json).
    pub fn describe_user_data(&self, id: UserDataId) -> Result<Text> {
        Ok(self.text(&serde_json::to_string(&self.user_data(id)?).unwrap_or_default()))
    }

    /// Its clips, frames, slices, layers, parts, pages, maps and warnings, with their user data, as JSON.
    pub fn describe(&self) -> &str {
        self.0.description.get_or_init(|| crate::describe::sprite(self.inner()).to_string())
    }

    pub(crate) fn owns(&self, id: ClipId) -> bool {
        id >> INDEX_BITS == self.0.serial
    }

    /// Like [`text`](Self::text), and quicker for a whole name that is borrowed from its sheet.
    #[inline]
    pub fn name(&self, name: &str) -> Text {
        self.0.names.get_or_init(|| SheetNames::new(self.sheet())).get(name).unwrap_or_else(|| self.text(name))
    }
}

/// The tables only grow, so a panic cannot leave one half changed.
fn lock<T>(table: &Mutex<T>) -> MutexGuard<'_, T> {
    table.lock().unwrap_or_else(PoisonError::into_inner)
}
