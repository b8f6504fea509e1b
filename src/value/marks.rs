//! Properties that follow a value through every operation.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(u8);

impl Marks {
    pub const NONE: Marks = Marks(0);
    pub const SENSITIVE: Marks = Marks(1);
    pub const EPHEMERAL: Marks = Marks(2);
    /// Derived from an attribute that its provider fills in only at apply time.
    pub const AFTER_APPLY: Marks = Marks(4);
    /// Derived from something that the real tool may know and terravet does not, such as a data source.
    pub const OPAQUE: Marks = Marks(8);
    /// On an `AFTER_APPLY` unknown: the real tools know that it is not null, and of a number maybe that it is not negative.
    pub const NOT_NULL: Marks = Marks(16);
    /// On an `AFTER_APPLY` unknown: the real tools may know its prefix, its range or bounds on its length.
    pub const BOUNDED: Marks = Marks(32);
    pub const ALL: Marks = Marks(u8::MAX);
    /// The marks that the language itself knows. A value with one of them is never printed.
    pub const SECRET: Marks = Marks(Self::SENSITIVE.0 | Self::EPHEMERAL.0);
    /// The marks that say why a value is unknown.
    pub const ORIGIN: Marks = Marks(Self::AFTER_APPLY.0 | Self::OPAQUE.0);

    /// Whether any of the given marks is present.
    pub fn has(self, mark: Marks) -> bool {
        self.0 & mark.0 != 0
    }

    pub fn only(self, mark: Marks) -> Marks {
        Marks(self.0 & mark.0)
    }

    pub fn without(self, mark: Marks) -> Marks {
        Marks(self.0 & !mark.0)
    }
}

impl std::ops::BitOr for Marks {
    type Output = Marks;

    fn bitor(self, other: Marks) -> Marks {
        Marks(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Marks) {
        self.0 |= other.0;
    }
}
