// Times sharp's attention crops and smartcrop.js in a warm process, and prints their medians in ms:
//   NODE_PATH=node_modules node benchmarks/peers.js PHOTO 300x250,728x90
const sharp = require("sharp");
const smartcrop = require("smartcrop");

const [photo, names] = process.argv.slice(2);
const sizes = names.split(",").map((name) => name.split("x").map(Number));
sharp.cache(false);

async function decoded() {
  const { data, info } = await sharp(photo).raw().toBuffer({ resolveWithObject: true });
  return { ...info, open: () => sharp(data, { raw: info }) };
}
const encoded = (image) => image.jpeg({ quality: 85 }).toBuffer();

async function attention() {
  const { open } = await decoded();
  const position = sharp.strategy.attention;
  await Promise.all(sizes.map((size) => encoded(open().resize(...size, { position }))));
}

async function smart() {
  const image = await decoded();
  const imageOperations = {
    open: async () => image,
    resample: async (_, width, height) => ({ width: ~~width, height: ~~height }),
    getData: async ({ width, height }) => {
      const pixels = image.open().resize(width, height, { fit: "fill" }).ensureAlpha();
      return new smartcrop.ImgData(width, height, await pixels.raw().toBuffer());
    },
  };
  const crop = async ([width, height]) => {
    const { topCrop } = await smartcrop.crop(image, { width, height, imageOperations });
    const window = { left: topCrop.x, top: topCrop.y, width: topCrop.width, height: topCrop.height };
    return encoded(image.open().extract(window).resize(width, height));
  };
  await Promise.all(sizes.map(crop));
}

(async () => {
  for (const job of [attention, smart]) {
    const times = [];
    for (let run = 0; run < 6; run++) {
      const start = performance.now();
      await job();
      times.push(performance.now() - start);
    }
    console.log(times.slice(1).sort((a, b) => a - b)[2]);
  }
})();
