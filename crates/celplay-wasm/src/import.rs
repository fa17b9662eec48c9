use crate::js::Result;
use crate::sprite::Sprite;
use wasm_bindgen::prelude::*;

/// The choices of an import.
#[wasm_bindgen]
pub struct Options(celplay::Options);

#[wasm_bindgen]
impl Options {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Self> {
        Ok(Self(celplay::Options::from_json(json)?))
    }

    /// Refuses a file before it is read, let alone copied into the module.
    pub fn check_size(&self, file: &str, bytes: f64) -> Result<()> {
        Ok(self.0.limits.check_file_bytes(bytes as u64).map_err(|error| error.in_file(file))?)
    }
}

/// An import in steps. JavaScript reads the files that it asks for.
#[wasm_bindgen]
pub struct Import(Option<celplay::Import>);

#[wasm_bindgen]
impl Import {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &str, bytes: &[u8], options: &Options) -> Result<Self> {
        Ok(Self(Some(celplay::Import::new(file, bytes, &options.0)?)))
    }

    pub fn wanted(&self) -> Option<String> {
        Some(self.0.as_ref()?.wanted()?.to_string_lossy().into_owned())
    }

    pub fn supply(&mut self, bytes: Option<Vec<u8>>) -> Result<()> {
        Ok(self.0.as_mut().map_or(Ok(()), |import| import.supply(bytes))?)
    }

    /// It leaves the handle alive, so that the caller frees it in one place, however the import ends.
    pub fn finish(&mut self) -> Result<Sprite> {
        let import = self.0.take().ok_or_else(|| celplay::Error::invalid("the import has finished"))?;
        Ok(Sprite::new(import.finish()?))
    }
}
