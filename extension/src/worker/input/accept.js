// Which files a file input's `accept` attribute lets a person choose.

/** Pictures, films and sounds that the browser may have no type for. @type {Record<string, RegExp>} */
const LESSER_KNOWN = {
  image: /^(heic|heif|jxl|psd|dng|raw|cr2|nef|arw)$/,
  video: /^(mov|mkv|avi|wmv|flv|3gp|mts|m2ts)$/,
  audio: /^(aac|amr|wma|aiff?|ape|midi?)$/,
};

/** The extensions and MIME types of the attribute. Like the browser, it ignores anything else. @param {string} accept */
export function acceptedTypes(accept) {
  const types = accept.split(",").map((type) => type.trim().toLowerCase());
  const valid = types.filter((type) => /^\.\S+$|^[^\s/]+\/[^\s/]+$/.test(type));
  return valid.some((type) => /^\*\/\*$|^\.\*$|^application\/octet-stream$/.test(type)) ? [] : valid;
}

/** @param {string[]} types @param {{name: string, type: string}} file its type is the one that the browser gives it */
export function isAccepted(types, file) {
  const name = file.name.toLowerCase();
  const extension = /\.([^.]+)$/.exec(name)?.[1] ?? "";
  return types.some((type) => {
    if (type.startsWith(".")) return name.endsWith(type);
    const [family, subtype] = type.split("/");
    if (subtype === "*")
      return (
        file.type.startsWith(`${family}/`) ||
        (Object.hasOwn(LESSER_KNOWN, family) && LESSER_KNOWN[family].test(extension))
      );
    // One kind of file has several types, as application/zip and application/x-zip-compressed, and pages make up more.
    return type === file.type || subtype.split(/[.+-]/).includes(extension);
  });
}
