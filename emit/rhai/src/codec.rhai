// Values pass to and from the rules in `this.bytes`, at `this._at`. A path names a value in a refusal.

private fn refuse(path, wanted) {
    throw `bad-input: ${path} must be ${wanted}`;
}

private fn checked_int(value, least, most, path) {
    if type_of(value) != "i64" || value < least || value > most {
        refuse(path, `an integer from ${least} to ${most}`);
    }
    value
}

private fn check_length(items, least, most, path) {
    if type_of(items) != "array" || items.len() < least || items.len() > most {
        refuse(path, `an array of length ${most}` + if least < most { " or less" } else { "" });
    }
}

private fn check_fields(value, names, path) {
    if type_of(value) != "map" {
        refuse(path, "an object map");
    }
    for name in value.keys() {
        if name !in names {
            throw `bad-input: ${path} has no field ${to_debug(name)}`;
        }
    }
}

// Gives a finite number as a float, and anything else as `()`.
private fn real(value) {
    switch type_of(value) {
        "i64" => to_float(value),
        "f64" if is_finite(value) => value,
    }
}

// What does not fit is dropped, and `written` refuses it.
private fn put(size, number) {
    this.bytes.write_le(this._at, size, number);
    this._at += size;
}

private fn written() {
    if this._at > this.bytes.len() {
        throw refusal(2);
    }
    this._at
}

private fn write_bool(value, path) {
    if type_of(value) != "bool" {
        refuse(path, "true or false");
    }
    this.put(1, if value { 1 } else { 0 });
}

private fn write_int(value, least, most, path) {
    this.put(4, checked_int(value, least, most, path));
}

private fn write_fixed(value, least, most, path) {
    let x = real(value);
    let units = if x != () && abs(x) < 1.0e10 { to_int(round(x * 65536.0)) };
    if units == () || units < least || units > most {
        refuse(path, `a number from ${least / 65536.0} to ${most / 65536.0}`);
    }
    this.put(8, units);
}

private fn write_float(value, least, most, path) {
    let x = real(value);
    if x == () || compare(x, least) < 0 || compare(x, most) > 0 {
        refuse(path, `a number from ${least} to ${most}`);
    }
    this.put(8, x);
}

private fn write_ref(value, path) {
    this.write_int(value ?? 0, 0, 0x7fffffff, path);
}

private fn read_bool() {
    this._at += 1;
    this.bytes[this._at - 1] != 0
}

private fn read_color() {
    this._at += 4;
    this.bytes.parse_le_int(this._at - 4, 4)
}

private fn read_int() {
    this._at += 4;
    (this.bytes.parse_le_int(this._at - 4, 4) ^ 0x80000000) - 0x80000000
}

private fn read_fixed() {
    this._at += 8;
    this.bytes.parse_le_int(this._at - 8, 8) / 65536.0
}

private fn read_float() {
    this._at += 8;
    this.bytes.parse_le_float(this._at - 8, 8)
}

private fn read_ref() {
    let id = this.read_int();
    if id != 0 {
        id
    }
}

private fn read_bytes() {
    let length = this.read_int();
    this._at += length;
    this.bytes.extract(this._at - length, length)
}

// A text within a scene.
private fn read_text() {
    as_string(this.read_bytes())
}

private fn read_chart(names) {
    let chart = #{ states: [], ages: #{} };
    if names.len() > 0 {
        this._at += 4; // the root's age
    }
    for name in names {
        let age = this.read_int();
        if age >= 0 {
            chart.states.push(name);
        }
        chart.ages[name] = max(age, 0);
    }
    chart
}
